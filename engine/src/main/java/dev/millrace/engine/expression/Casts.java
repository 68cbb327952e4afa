package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Numbers;
import dev.millrace.model.text.Timestamps;
import dev.millrace.model.text.Values;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.function.LongSupplier;

/** The conversions that take no pattern or unit. */
final class Casts {
  private Casts() {}

  static Evaluator compile(Operation cast) {
    Evaluator value = cast.operand(0);
    Type from = value.type;
    if (from == cast.type() || (from == Type.INTEGER && cast.type() == Type.LONG)) {
      return value;
    }
    return switch (cast.type()) {
      case BOOLEAN -> cast.givingBoolean(() -> toBoolean(value));
      case INTEGER -> {
        LongSupplier whole = toLong(value);
        yield cast.givingLong(() -> narrow(whole.getAsLong()));
      }
      case LONG -> cast.givingLong(toLong(value));
      case FLOAT ->
          from == Type.STRING
              ? cast.givingDouble(() -> Numbers.parseDouble(value.asText()))
              : cast.givingDouble(() -> (double) value.bits);
      case STRING -> cast.givingObject(() -> toText(value));
      case TIMESTAMP -> cast.givingLong(() -> Timestamps.parse(value.asText()));
      case INTERVAL -> cast.givingLong(() -> Intervals.parse(value.asText()));
      case BLOB -> cast.givingObject(() -> value.asText().getBytes(StandardCharsets.UTF_8));
    };
  }

  private static boolean toBoolean(Evaluator value) {
    if (value.type == Type.STRING) {
      return Values.parseBoolean(value.asText());
    }
    return value.type == Type.FLOAT ? value.asDouble() != 0 : value.bits != 0;
  }

  private static LongSupplier toLong(Evaluator value) {
    return switch (value.type) {
      case STRING -> () -> Numbers.parseTruncated(value.asText());
      case FLOAT -> () -> truncate(value.asDouble());
      default -> () -> value.bits;
    };
  }

  private static String toText(Evaluator value) {
    return switch (value.type) {
      case BOOLEAN -> Boolean.toString(value.bits != 0);
      case INTEGER, LONG -> Long.toString(value.bits);
      case FLOAT -> Double.toString(value.asDouble() + 0.0);
      case STRING -> value.asText();
      case TIMESTAMP -> Timestamps.format(value.bits);
      case INTERVAL -> Intervals.format(value.bits);
      case BLOB -> decode(value.asBlob());
    };
  }

  private static String decode(byte[] blob) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(blob)).toString();
    } catch (CharacterCodingException e) {
      throw new UncomputableException("the BLOB is not UTF-8");
    }
  }

  private static long truncate(double value) {
    if (value < -0x1p63 || value >= 0x1p63) {
      throw new UncomputableException(value + " is out of range");
    }
    return (long) value;
  }

  private static long narrow(long value) {
    if (value != (int) value) {
      throw new UncomputableException(value + " is out of range");
    }
    return value;
  }
}
