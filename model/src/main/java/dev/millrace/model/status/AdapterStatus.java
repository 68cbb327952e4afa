package dev.millrace.model.status;

import org.jspecify.annotations.Nullable;

/**
 * How an adapter, or the writer of an EXECUTE STATEMENT, stands.
 *
 * @param state {@code unassigned}, {@code starting}, {@code running}, {@code waiting} (what it
 *     talks to is out of reach), {@code failed} (it is refused) or {@code finished}
 * @param node the one that runs it; empty while it is unassigned
 * @param rows read or written since that node took it over
 * @param rejected rows that an output adapter has sent to the error stream since its deployment
 * @param lag offsets of its topic that an output adapter has yet to write
 * @param failure why it is waiting or has failed
 */
public record AdapterStatus(
    String name,
    String type,
    String direction,
    String stream,
    String state,
    String node,
    long rows,
    long rejected,
    long lag,
    @Nullable String failure) {}
