package dev.millrace.cli.common;

import dev.millrace.model.Micros;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Timestamps;
import dev.millrace.server.settings.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
public final class Arguments {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h)?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[([0-9A-Fa-f:.]+)]|([A-Za-z0-9_.-]+)):(\\d{1,5})");

  /** A host and a port. */
  public record Address(String host, int port) {}

  /** Brokers' addresses with commas between. */
  public static final class Brokers implements CommandLine.ITypeConverter<String> {
    @Override
    public String convert(String text) {
      for (String one : text.split(",", -1)) {
        address(one.strip());
      }
      return text;
    }
  }

  /** A TCP port, or 0 for a free one. */
  public static final class Port implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) number(text, 0, 65_535);
    }
  }

  /** A partition count. */
  public static final class Partitions implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) number(text, 1, Settings.MOST_PARTITIONS);
    }
  }

  private Arguments() {}

  /** Teaches a command line the types that its options have. */
  public static void register(CommandLine commands) {
    commands.registerConverter(Instant.class, Arguments::time);
    commands.registerConverter(Duration.class, Arguments::duration);
    commands.registerConverter(Address.class, Arguments::address);
    commands.registerConverter(Long.class, text -> number(text, 0, Long.MAX_VALUE));
  }

  /** A bare number is refused: records count milliseconds and test files seconds. */
  public static Instant time(String text) {
    String refusal = "'" + text + "' is not a time; write it like 2025-01-31T09:30:00Z";
    if (text.matches("[-+]?[0-9.]+")) {
      throw new TypeConversionException(refusal);
    }
    try {
      return Micros.toInstant(Timestamps.parse(text));
    } catch (MalformedTextException e) {
      throw (TypeConversionException) new TypeConversionException(refusal).initCause(e);
    }
  }

  private static Duration duration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw new TypeConversionException("'" + text + "' is not a duration such as 500ms, 5s or 2m");
    }
    long unitMillis =
        switch (String.valueOf(parts.group(2))) {
          case "ms" -> 1;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          default -> 1_000;
        };
    return Duration.ofMillis(
        new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unitMillis)).longValue());
  }

  public static Address address(String text) {
    Matcher parts = ADDRESS.matcher(text);
    if (!parts.matches()) {
      throw new TypeConversionException("'" + text + "' is not HOST:PORT");
    }
    String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
    return new Address(host, new Port().convert(parts.group(3)));
  }

  private static long number(String text, long least, long most) {
    if (text.matches("\\d{1,18}")
        && Long.parseLong(text) >= least
        && Long.parseLong(text) <= most) {
      return Long.parseLong(text);
    }
    String range = most == Long.MAX_VALUE ? least + " up" : least + " to " + most;
    throw new TypeConversionException("'" + text + "' is not a whole number from " + range);
  }
}
