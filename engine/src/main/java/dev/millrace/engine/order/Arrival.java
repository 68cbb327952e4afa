package dev.millrace.engine.order;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.RowCodec;
import java.util.function.Consumer;

/** The receiving end of a route: how its rows are read from a frame, and who takes them. */
public record Arrival(RowCodec codec, Consumer<Row> readers) {}
