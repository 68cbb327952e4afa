package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;

/**
 * Slices of rows. Where they overlap, a row is added to its group once and taken out after its last
 * slice. A record is a row's timestamp, and then its arguments or, if rows are stored, the row.
 */
final class CountedSlice implements RunningOperator {
  private final long size;
  private final long slide;
  private final boolean overlaps;
  private final OwnSlices slices;
  private final Groups groups;
  private final SliceIntake intake;
  private final RowCodec inputs;
  private final Row leaving;
  private final ByteWriter record = new ByteWriter();

  CountedSlice(Operator.Slice plan, Slicing.ByRows counts, OperatorContext context) {
    size = counts.size();
    slide = counts.slide();
    overlaps = slide < size;
    boolean removes = overlaps && !plan.storesRowsOfGroups();
    slices = new OwnSlices(plan, removes ? Removal.OLDEST_FIRST : Removal.NEVER, context);
    groups = slices.groups;
    intake = new SliceIntake(plan, context);
    inputs = new RowCodec(groups.aggregation.inputTypes());
    leaving = new Row(groups.aggregation.inputTypes().size());
  }

  @Override
  public void accept(int port, Row row) {
    if (!intake.take(row)) {
      return;
    }
    OwnSlices.Open slice = slices.edit(intake.arriving);
    slice.count++;
    if (slice.count > 0) {
      add(slice, row.time());
    }
    if (slice.count == size) {
      intake.bounds.set(slice.first, slice.last);
      publish(slice);
      slideOn(slice);
    }
    if (slice.count == 0) {
      slices.remove(slice);
    }
  }

  private void add(OwnSlices.Open slice, long time) {
    if (slice.count == 1) {
      slice.first = time;
    }
    slice.last = time;
    record.clear();
    record.writeSigned(time);
    if (slices.storesRows) {
      slices.storedValues.write(intake.arriving, record);
      slices.records(slice).addLast(record);
      return;
    }
    Row arguments = groups.inputs(intake.arriving);
    groups.aggregation.add(slice.group.totals, arguments, slice.group.arrivals++);
    if (overlaps) {
      inputs.write(arguments, record);
      slices.records(slice).addLast(record);
    }
  }

  private void publish(OwnSlices.Open slice) {
    if (!slices.storesRows) {
      publishGroup(slice.group, intake.arriving);
      return;
    }
    Scope scope = intake.result;
    PagedDeque rows = slices.records(slice);
    for (long index = 0; index < size; index++) {
      ByteReader stored = rows.get(index);
      stored.readSigned();
      slices.storedValues.read(stored, scope);
      if (slices.grouped) {
        groups.accumulate(slice.group, scope);
      } else if (!groups.publisher.add(scope, true)) {
        break;
      }
    }
    if (slices.grouped) {
      publishGroup(slice.group, scope);
      groups.aggregation.clear(slice.group.totals);
    } else {
      groups.publisher.publish();
      groups.publisher.endGroup(scope);
    }
  }

  private void publishGroup(Group group, Scope atLastRow) {
    groups.publishOnly(group, atLastRow, true);
    groups.endSilently(group, atLastRow);
  }

  private void slideOn(OwnSlices.Open slice) {
    slice.count -= slide;
    if (!overlaps) {
      slices.empty(slice);
      return;
    }
    PagedDeque rows = slices.records(slice);
    Group group = slice.group;
    for (long dropped = 0; dropped < slide; dropped++) {
      if (!slices.storesRows) {
        ByteReader oldest = rows.first();
        oldest.readSigned();
        inputs.read(oldest, leaving);
        groups.aggregation.remove(group.totals, leaving, group.arrivals - group.totals.rows());
      }
      rows.removeFirst();
    }
    slice.first = rows.first().readSigned();
  }
}
