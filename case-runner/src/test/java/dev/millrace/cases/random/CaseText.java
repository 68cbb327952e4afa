package dev.millrace.cases.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.math.BigDecimal;
import java.util.List;

/** Writes a scenario as a case that {@code millrace test} can replay. */
final class CaseText {
  static final Schema SCHEMA =
      Schema.of(
          new Column("k", Type.STRING),
          new Column("j", Type.INTEGER),
          new Column("v", Type.LONG),
          new Column("f", Type.FLOAT),
          new Column("d", Type.INTERVAL));

  private CaseText() {}

  static String of(Scenario scenario, Observed expected) {
    StringBuilder text = new StringBuilder("=== random program " + scenario.seed() + "\n");
    text.append(scenario.text()).append("---\n");
    for (Line line : scenario.lines()) {
      String what = line.stream() == null ? "." : "> " + line.stream() + " " + values(line.row());
      text.append(seconds(line.time())).append(' ').append(what).append('\n');
    }
    expected.streams().forEach((stream, rows) -> expect(stream, rows, text));
    expected
        .windows()
        .forEach(
            (window, rows) -> {
              text.append("? SELECT * FROM ").append(window).append('\n');
              rows.forEach(row -> text.append("= ").append(values(row)).append('\n'));
            });
    return text.toString();
  }

  static String values(Row row) {
    return new String(new JsonEncoder(SCHEMA).encodeValues(row), UTF_8);
  }

  static String seconds(long micros) {
    return BigDecimal.valueOf(Micros.toMillis(micros), 3).stripTrailingZeros().toPlainString();
  }

  private static void expect(String stream, List<Row> rows, StringBuilder text) {
    if (rows.isEmpty()) {
      text.append("@ silent ").append(stream).append('\n');
    }
    rows.forEach(
        row -> text.append(seconds(row.time()) + " < " + stream + " " + values(row) + "\n"));
  }
}
