package dev.millrace.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.time.Moment;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.runtime.Beginning;
import dev.millrace.runtime.CutProgress;
import dev.millrace.runtime.Halt;
import dev.millrace.runtime.RecordPlace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every node must draw the same orders from the catalog, whichever nodes raced or died. */
class OrdersTest {
  private static final Entry CREATED =
      new Entry(1, "app", "2025-01-01T00:00:00Z", ProjectText.of("p", "first"), "plan", false);

  @Test
  void ofTwoChangesAtOnceTheFirstCountsAndOneThatHasSeenItReplacesIt() {
    assertThat(orders(change("a", 1, ""), change("b", 1, "")).pending().id()).isEqualTo("a");
    assertThat(orders(change("a", 1, ""), change("b", 1, ""), change("c", 1, "a")).pending().id())
        .isEqualTo("c");
  }

  @Test
  void theFirstSwitchCountsAndANodeThatWakesLateUndoesNothing() {
    Note late = switchTo("a", 1, "late");
    Orders second = orders(change("a", 1, ""), change("b", 1, "a"), switchTo("b", 1, "x"), late);
    assertThat(second.entry().plan()).isEqualTo("b");
    assertThat(second.pending()).isNull();
    assertThat(second.obsolete()).containsExactly(late, change("a", 1, ""));

    Note stale = new Note.Progress(2, new CutProgress(0, 0, null, true));
    Orders third =
        orders(
            change("c", 2, ""),
            switchTo("c", 2, "y"),
            change("d", 1, ""),
            switchTo("d", 1, "z"),
            stale);
    assertThat(third.revision()).isEqualTo(3);
    assertThat(third.entry().plan()).isEqualTo("c");
    assertThat(third.progress()).isEmpty();
  }

  @Test
  void theCutIsTheLatestFreezeOnceAllPartitionsHaveOne() {
    Plan plan =
        Stager.plan(
            Compiler.compile(
                    ProjectText.of("p", "CREATE INPUT STREAM S SCHEMA (n INT)"), Target.CLUSTER)
                .program(),
            Layout.of(2));
    Note first = new Note.Progress(1, new CutProgress(0, 0, new Moment(9, 1), false));
    Note second = new Note.Progress(1, new CutProgress(0, 1, new Moment(5, 3), false));
    assertThat(orders(first).cut(plan)).isNull();
    assertThat(orders(first, second).cut(plan)).isEqualTo(new Moment(9, 1));
    assertThat(orders(first, second).awaited(plan)).isEqualTo(2);
  }

  /** These are stored in clusters, so every later release must read them. */
  @Test
  void recordsOfTheFirstFormatAreRead() throws IOException {
    String text =
        "\"text\":{\"name\":\"p\",\"main\":\"p.ccl\",\"files\":{\"p.ccl\":\"first\"},\"parameters\":{}}";
    assertThat(
            CatalogFormat.read(
                ("{\"version\":1,\"applicationId\":\"app\",\"deployedAt\":\"2025-01-01T00:00:00Z\",\"plan\":\"plan\",\"dropping\":false,"
                        + text
                        + "}")
                    .getBytes(UTF_8),
                Entry.class))
        .isEqualTo(CREATED);
    RecordPlace place = new RecordPlace("t", 0, 7);
    Map<String, Note> notes =
        Map.of(
            """
        {"version":1,"kind":"change","id":"a","base":1,"replaces":"",%s,"plan":"a","offsets":[],"retired":[],"allowsLoss":false}
        """
                .formatted(text),
            change("a", 1, ""),
            """
        {"version":1,"kind":"progress","revision":1,"task":{"stage":0,"task":1,"frozenAt":{"time":5,"round":1},"arrived":false}}
        """,
            new Note.Progress(1, new CutProgress(0, 1, new Moment(5, 1), false)),
            """
        {"version":1,"kind":"switch","id":"x","base":1,"change":"a","beginning":{"cut":{"time":5,"round":1},"parcelTopic":"","parcels":0,"offsets":[]}}
        """,
            switchTo("a", 1, "x"),
            """
        {"version":1,"kind":"run","stopped":true,"halt":{"stream":"S","place":{"topic":"t","partition":0,"offset":7},"detail":"d"},"skipped":[]}
        """,
            new Note.Run(true, new Halt("S", place, "d"), List.of()));
    for (var note : notes.entrySet()) {
      assertThat(CatalogFormat.read(note.getKey().getBytes(UTF_8), Note.class))
          .isEqualTo(note.getValue());
      assertThat(CatalogFormat.read(CatalogFormat.write(note.getValue()), Note.class))
          .isEqualTo(note.getValue());
    }
  }

  private static Orders orders(Note... notes) {
    return Orders.of(CREATED, List.of(notes));
  }

  private static Note.Change change(String id, int base, String replaces) {
    return new Note.Change(id, base, replaces, CREATED.text(), id, List.of(), List.of(), false);
  }

  private static Note switchTo(String change, int base, String id) {
    return new Note.Switch(id, base, change, new Beginning(new Moment(5, 1), "", 0, List.of()));
  }
}
