package dev.millrace.engine.pattern;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.stream.IntStream;

/** The stored form of an attempt. Of each row that it names, it has the columns in use. */
final class AttemptCodec implements Codec<Attempt> {
  private final RowSequence sequence;
  private final Backlog.Format backlogs;
  private final List<RunVariable> variables;
  private final List<Codec<Row>> rows;
  private final RowCodec aggregates;

  AttemptCodec(
      Operator.Match plan,
      RowSequence sequence,
      List<RunVariable> variables,
      OperatorContext context) {
    this.sequence = sequence;
    this.variables = variables;
    backlogs =
        new Backlog.Format(
            context.state(),
            Codecs.row(Matchers.codec(plan, 0, row -> true, context)),
            new ByteWriter());
    rows =
        IntStream.range(0, sequence.rows().size())
            .mapToObj(own -> Codecs.row(Matchers.codec(plan, 0, row -> row == own, context)))
            .toList();
    aggregates =
        new RowCodec(sequence.aggregates().stream().map(each -> each.call().type()).toList());
  }

  Attempt newAttempt() {
    return new Attempt(new Backlog(backlogs), sequence);
  }

  @Override
  public boolean isEmpty(Attempt attempt) {
    return attempt.isIdle();
  }

  @Override
  public void write(Attempt attempt, ByteWriter out) {
    attempt.backlog.write(out);
    out.writeCount(attempt.base);
    out.writeCount(attempt.cursor);
    out.writeCount(attempt.variable);
    for (int variable = 0; variable <= attempt.variable; variable++) {
      out.writeCount(attempt.starts[variable]);
    }
    out.writeSigned(attempt.newestTime);
    out.writeCount(attempt.newestTime - attempt.startTime);
    out.writeSigned(attempt.deadline);
    for (int index = 0; index < rows.size(); index++) {
      Row row = attempt.rows[index];
      out.writeByte(row == null ? 0 : 1);
      if (row != null) {
        rows.get(index).write(row, out);
      }
    }
    aggregates.write(attempt.aggregates, out);
    out.writeByte(attempt.run == null ? 0 : 1);
    if (attempt.run != null) {
      variables.get(attempt.variable).aggregation.write(attempt.run, out);
    }
  }

  @Override
  public Attempt read(ByteReader in) {
    Attempt attempt = new Attempt(new Backlog(backlogs, in), sequence);
    attempt.base = in.readCount();
    attempt.cursor = in.readCount();
    attempt.variable = in.readSize();
    for (int variable = 0; variable <= attempt.variable; variable++) {
      attempt.starts[variable] = in.readCount();
    }
    attempt.newestTime = in.readSigned();
    attempt.startTime = attempt.newestTime - in.readCount();
    attempt.deadline = in.readSigned();
    for (int index = 0; index < rows.size(); index++) {
      attempt.rows[index] = in.readByte() == 0 ? null : rows.get(index).read(in);
    }
    attempt.aggregates = aggregates.read(in);
    attempt.run = in.readByte() == 0 ? null : variables.get(attempt.variable).aggregation.read(in);
    return attempt;
  }

  @Override
  public long heapBytes(Attempt attempt) {
    long bytes =
        112
            + 12L * attempt.rows.length
            + attempt.backlog.heapBytes()
            + attempt.aggregates.heapBytes();
    for (Row row : attempt.rows) {
      bytes += row == null ? 0 : row.heapBytes();
    }
    return attempt.run == null
        ? bytes
        : bytes + variables.get(attempt.variable).aggregation.heapBytes(attempt.run);
  }
}
