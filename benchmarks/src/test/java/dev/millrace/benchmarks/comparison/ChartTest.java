package dev.millrace.benchmarks.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.StringReader;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ChartTest {
  @Test
  void barsAreToTheScaleOfTheFastestRunThatIsNotADrain() throws XPathExpressionException {
    String svg =
        Chart.of(
                List.of(
                    line("tumble", "millrace", 1_500_000, true),
                    line("tumble", "flink", 500_000, true),
                    line("tumble", "drain", 9_000_000, true)))
            .svg();

    assertThat(read(svg, "count(//*[@height=13])")).isEqualTo("2");
    assertThat(read(svg, "//*[@height=13][1]/@width")).isEqualTo("300.0");
    assertThat(read(svg, "//*[@height=13][2]/@width")).isEqualTo("100.0");
    assertThat(svg).contains(">1,500<", ">500<", "M234.0 ", "H684.0");
  }

  @Test
  void whatIsNotAVerifiedResultIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Chart.of(List.of(line("join", "flink", 1_000, false))))
        .withMessage("flink's output on join was not verified");
    for (String line : List.of("workload  engine", "{}", line("<b>", "flink", 1_000, true))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Chart.of(List.of(line)))
          .withMessageEndingWith(line);
    }
    assertThatIllegalArgumentException().isThrownBy(() -> Chart.of(List.of("")));
  }

  private static String line(String workload, String engine, int median, boolean verified) {
    return """
    {"workload":"%s","engine":"%s","rows_per_s":%d,"verified":%b,"least_rows_per_s":%d,"most_rows_per_s":%d}\
    """
        .formatted(workload, engine, median, verified, median / 2, median * 2);
  }

  private static String read(String svg, String path) throws XPathExpressionException {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(path, new InputSource(new StringReader(svg)));
  }
}
