package dev.millrace.runtime.streams;

import dev.millrace.model.plan.Stage;
import java.util.Map;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Runs a task's last writes inside each transaction, just before it commits.
 *
 * <p>It poses as a store with a cache, since flushing caches is the only thing that Kafka Streams
 * does at that point. A punctuator that asks for a commit is no substitute: commits also come by
 * themselves. Every other callback comes after the transaction has ended.
 */
final class CommitHook implements StateStore, CachedStateStore<Void, Void> {
  private final String name;
  private Runnable action = () -> {};
  private boolean open;

  private CommitHook(String name) {
    this.name = name;
  }

  static StoreBuilder<CommitHook> builder(Stage stage) {
    return new Builder(nameOf(stage));
  }

  /** The hook of the task whose processor is being initialised. */
  static CommitHook of(Stage stage, ProcessorContext<?, ?> context) {
    return context.getStateStore(nameOf(stage));
  }

  /** Has the writes run at each commit, as if from within the processor being initialised. */
  void beforeCommit(ProcessorContext<?, ?> context, Runnable writes) {
    InternalProcessorContext<?, ?> internal = (InternalProcessorContext<?, ?>) context;
    ProcessorNode<?, ?, ?, ?> node = internal.currentNode();
    action =
        () -> {
          ProcessorNode<?, ?, ?, ?> nodeBefore = internal.currentNode();
          ProcessorRecordContext recordBefore = internal.recordContext();
          internal.setCurrentNode(node);
          internal.setRecordContext(
              new ProcessorRecordContext(
                  System.currentTimeMillis(), -1, -1, null, new RecordHeaders()));
          try {
            writes.run();
          } finally {
            internal.setCurrentNode(nodeBefore);
            internal.setRecordContext(recordBefore);
          }
        };
  }

  void detach() {
    action = () -> {};
  }

  @Override
  public void flushCache() {
    action.run();
  }

  @Override
  public void clearCache() {}

  @Override
  public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
    return false;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    context.register(root, (key, value) -> {});
    open = true;
  }

  @Override
  public void close() {
    open = false;
  }

  @Override
  public boolean persistent() {
    return false;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  private static String nameOf(Stage stage) {
    return stage.id() + "-commit-hook";
  }

  private record Builder(String name) implements StoreBuilder<CommitHook> {
    @Override
    public CommitHook build() {
      return new CommitHook(name);
    }

    @Override
    public StoreBuilder<CommitHook> withCachingEnabled() {
      return this;
    }

    @Override
    public StoreBuilder<CommitHook> withCachingDisabled() {
      return this;
    }

    @Override
    public StoreBuilder<CommitHook> withLoggingEnabled(Map<String, String> config) {
      return this;
    }

    @Override
    public StoreBuilder<CommitHook> withLoggingDisabled() {
      return this;
    }

    @Override
    public Map<String, String> logConfig() {
      return Map.of();
    }

    @Override
    public boolean loggingEnabled() {
      return false;
    }
  }
}
