package dev.millrace.benchmarks.nexmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.benchmarks.nexmark.FinalRows.Digest;
import org.junit.jupiter.api.Test;

/** Two engines agree if their digests do, so a digest must ignore spelling and nothing else. */
class FinalRowsTest {
  @Test
  void orderAndSpellingDoNotCount() {
    assertThat(appended("{'a':908.0000000001,'t':'2025-03-04T00:00:10.120Z'}", "{'a':1}"))
        .isEqualTo(appended("{'a':1.0}", "{'t':'2025-03-04T00:00:10.12','a':9.08E+2}"));
    assertThat(appended("{'t':'2025-03-04T00:00:10Z'}"))
        .isEqualTo(appended("{'t':'2025-03-04T00:00:10.000'}"));
  }

  @Test
  void valuesNamesAndTheRowThatAValueIsInCount() {
    assertThat(
            new Digest[] {
              appended("{'a':1,'b':2}", "{'a':3,'b':4}"),
              appended("{'a':1,'b':4}", "{'a':3,'b':2}"),
              appended("{'a':2,'b':1}", "{'a':3,'b':4}"),
              appended("{'a':1.001,'b':2}", "{'a':3,'b':4}"),
              appended("{'a':1,'c':2}", "{'a':3,'b':4}"),
              appended("{'a':'x0'}"),
              appended("{'a':'x'}"),
              appended("{'a':'x'}", "{'a':'x'}"),
              appended("{'a':null}"),
              appended("{'a':'null'}"),
              appended("{'a':'2025-03-04T00:00:10.001Z'}"),
              appended("{'a':'2025-03-04T00:00:10.010Z'}"),
              appended("{'a':'2025-03-04T00:00:10Z'}"),
              appended("{'a':'2025-03-04T00:00:01Z'}")
            })
        .doesNotHaveDuplicates();
  }

  @Test
  void ofUpdatesOnlyEachKeysLatestCounts() {
    FinalRows updates = new FinalRows(true);
    updates.add(bytes("x"), bytes("{'a':1}"));
    updates.add(bytes("y"), bytes("{'a':2}"));
    updates.add(bytes("x"), bytes("{'a':3}"));
    updates.add(bytes("y"), null);

    assertThat(updates.digest()).isEqualTo(appended("{'a':3}"));
  }

  private static Digest appended(String... rows) {
    FinalRows all = new FinalRows(false);
    for (String row : rows) {
      all.add(null, bytes(row));
    }
    return all.digest();
  }

  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }
}
