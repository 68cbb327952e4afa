package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.Node;
import dev.millrace.server.access.Account;
import dev.millrace.server.access.UsersFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** One user's way through the console, in a real browser, on a node that asks who is calling. */
class ConsoleIT {
  private static final String MARKUP = "<script>document.title='x'</script><img src=x>";
  private static final String READER_TOKEN = Account.newToken();
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Trades SCHEMA (symbol STRING, price FLOAT, id LONG);
      INSERT INTO Totals SELECT symbol, SUM(prize) AS total, id
      FROM Trades KEEP 5 ROWS GROUP BY symbol;
      CREATE PUBLIC WINDOW Latest KEEP LAST PER symbol;
      INSERT INTO Latest SELECT * FROM Trades;""";

  /** Counts the different opaque colours on the chart that are no shade of grey. */
  private static final String COLOURS_DRAWN =
      """
      const canvas = document.querySelector('#chart canvas');
      const data = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
      const pixels = new Map();
      for (let i = 0; i < data.length; i += 4) {
        const rgb = [...data.slice(i, i + 3)];
        if (data[i + 3] === 255 && Math.max(...rgb) - Math.min(...rgb) > 60) {
          pixels.set(rgb.join(), (pixels.get(rgb.join()) ?? 0) + 1);
        }
      }
      return [...pixels.values()].filter(count => count > 8).length;
      """;

  private final String project = TestKafka.uniqueName("trades");

  @TempDir Path folder;
  private Browser page;

  @Test
  void aQueryIsWrittenDeployedFedWatchedChangedAndDropped() throws IOException {
    UsersFile users = new UsersFile(folder.resolve("users"));
    users.put(new Account("zoë", List.of(), null, List.of()).withPassword("pässword 1"));
    users.put(new Account("reader", List.of(), null, List.of()).withToken(READER_TOKEN));
    Files.writeString(
        folder.resolve("rules"),
        "allow all on * to user:zoë\nallow consume on %s.Totals to user:reader\n"
            .formatted(project));
    try (Browser browser = new Browser(folder);
        Node node = TestNodes.start(folder, "access.users=users", "access.rules=rules")) {
      page = browser;
      page.open(node.url().toString());
      signIn();
      tryTheExamples();
      writeAndMend();
      addAndRemoveFiles();
      deploy();
      seeEmptyPages();
      sendRowsAndWatchThem();
      seeRejectedRecords();
      queryAWindow();
      seeTheGraph();
      readAsAnotherUser();
      reviewAChange();
      stopStartAndDrop();

      assertThat(page.errors()).isEmpty();
      assertThat(
              (List<?>)
                  page.script("return performance.getEntriesByType('resource').map(e => e.name)"))
          .isNotEmpty()
          .allMatch(url -> url.toString().startsWith(node.url().toString()));
    }
  }

  private void signIn() {
    page.find("#name");
    page.type("zoë", Keys.TAB, "wrong", Keys.ENTER);
    page.find("[role=alert]");
    page.look("sign-in");
    page.fill("#secret", "pässword 1" + Keys.ENTER);
    page.awaitText("#projects", "No project yet");
    assertThat(page.texts("#user")).containsExactly("zoë");
    page.look("projects-empty");
  }

  private void tryTheExamples() {
    page.click("header a[href='#/editor']");
    page.awaitText("#verdict", "No errors");
    page.look("editor");
    for (String example : List.of("views", "orders", "sessions", "streaks")) {
      String before = editorText();
      page.click("[data-example=" + example + "]");
      page.await(example, () -> !editorText().equals(before));
      page.await("a verdict", () -> !page.texts("#verdict").contains("Checking…"));
      assertThat(page.texts("#verdict, #diagnostics li")).containsExactly("No errors");
    }
  }

  private void writeAndMend() {
    page.fill("#project", project);
    replaceText(PROGRAM);
    page.awaitText("#diagnostics", "did you mean price?");
    assertThat(editorText()).isEqualTo(PROGRAM);
    assertThat(page.texts(".wavy.error")).containsExactly("prize");
    assertThat(page.texts(".cm-keyword")).contains("SELECT", "KEEP");
    assertThat(page.texts(".cm-builtin")).containsExactly("SUM");
    page.look("editor-diagnostic");

    page.click("#diagnostics button");
    page.type("pr");
    page.chord(Keys.CONTROL, Keys.SPACE);
    page.awaitText(".CodeMirror-hint-active", "price");
    page.type(Keys.ENTER);
    page.awaitText("#verdict", "No errors");
    assertThat(editorText()).isEqualTo(PROGRAM.replace("prize", "price"));
    page.type(Keys.TAB);
    assertThat(page.script("return document.activeElement.id")).isEqualTo("project");
  }

  private void addAndRemoveFiles() {
    String main = editorText();
    addFile("spare.ccl");
    page.click("#remove-file");
    page.click("#confirm");
    page.await("the main file", () -> editorText().equals(main));

    replaceText("IMPORT 'lib/more.ccl';\n" + main);
    page.awaitText("#diagnostics", "lib/more.ccl");
    page.click("#add-file");
    page.fill("#file-name", "main.ccl" + Keys.ENTER);
    page.awaitText("dialog [role=alert]", "already");
    page.look("editor-add-file");
    page.type(Keys.ESCAPE);
    addFile("lib/more.ccl");
    replaceText("CREATE PARAMETER INTEGER spare = 1;");
    page.awaitText("#verdict", "No errors");
    assertThat(page.texts("#file option")).containsExactly("main.ccl", "lib/more.ccl");
  }

  private void addFile(String name) {
    page.click("#add-file");
    page.fill("#file-name", name + Keys.ENTER);
    page.await("an empty file", () -> editorText().isEmpty() && page.texts("dialog").isEmpty());
  }

  private void deploy() {
    page.click("#deploy");
    page.awaitText("dialog", "This creates the project");
    page.look("deploy");
    page.click("#confirm");
    page.awaitText("#state", "running");
    page.look("overview-empty");
  }

  private void seeEmptyPages() {
    openTab("rejected");
    page.awaitText("#rejected", "Nothing has been rejected");
    page.look("rejected-empty");
    openTab("query");
    page.click("#run");
    page.awaitText("#answer", "0 rows");
    page.look("query-empty");
    openTab("rows");
    page.awaitText("#rows", "No rows yet");
    page.look("rows-empty");
  }

  private void sendRowsAndWatchThem() {
    page.fill("[name=symbol]", MARKUP);
    page.fill("[name=price]", "7.5");
    page.fill("[name=id]", Long.MAX_VALUE + "" + Keys.ENTER);
    page.awaitText("#rows", MARKUP);
    assertThat(page.texts("#rows td")).endsWith(MARKUP, "7.5", "9223372036854775807");

    page.click("#many");
    page.fill(
        "#lines",
        """
        {"symbol":"ACME","price":10}
        {"symbol":"ACME","price":"<b>cheap</b>"}
        {"symbol":"=1+1","price":-2}""");
    page.click("#send-lines");
    page.awaitText("#sent", "1 will be rejected");
    page.fill("[name=symbol]", "ACME");
    page.click("#send");
    page.await("four rows", () -> page.texts("#rows tbody tr").size() == 4);
    assertThat(page.texts("#rows td:nth-child(3)"))
        .containsExactlyInAnyOrder("7.5", "10", "-2", "17.5");
    assertThat(page.find("#chart").getAccessibleName())
        .isEqualTo("total over time: 4 points from -2 to 17.5");
    assertThat(page.texts("#chart .u-label")).contains("ACME", MARKUP.substring(0, 40));
    assertMarkupStayedText();
    page.look("rows", () -> (Long) page.script(COLOURS_DRAWN) >= 3);
  }

  private void seeRejectedRecords() {
    openTab("rejected");
    page.awaitText("#rejected", "unreadable");
    assertThat(page.texts("#rejected code"))
        .containsExactly("{\"symbol\":\"ACME\",\"price\":\"<b>cheap</b>\"}");
    assertMarkupStayedText();
    page.look("rejected");
  }

  private void queryAWindow() throws IOException {
    openTab("query");
    replaceText("SELECT symbol, prise FROM Latest ORDER BY symbol;");
    page.click("#run");
    page.awaitText("#diagnostics", "did you mean price?");
    replaceText("SELECT symbol, price FROM Latest ORDER BY symbol;");
    page.chord(Keys.CONTROL, Keys.ENTER);
    page.awaitText("#answer", "3 rows");
    assertThat(page.texts("#answer td"))
        .containsExactly(MARKUP, "7.5", "=1+1", "-2", "ACME", "7.5");
    assertMarkupStayedText();
    page.look("query");

    page.click("#download");
    Path file = folder.resolve(project + ".csv");
    page.await("the download", () -> file.toFile().length() > 0);
    assertThat(Files.readAllLines(file))
        .containsExactly(
            "\uFEFF\"symbol\",\"price\"", '"' + MARKUP + "\",7.5", "\"'=1+1\",-2", "\"ACME\",7.5");
  }

  private void seeTheGraph() {
    openTab("overview");
    page.awaitText(".box.input", "Read5Lag0");
    page.awaitText(".box.output", "/sWritten4");
    assertThat(page.texts(".box a")).containsExactlyInAnyOrder("Trades", "Totals", "Latest");
    assertThat(page.texts(".box.stage"))
        .hasSizeGreaterThan(1)
        .allMatch(box -> box.matches(".*Tasks2 of 2State.*Clock20.*"));
    assertThat(page.texts("#graph .exchange")).isNotEmpty();
    page.look("overview");
    page.click("header nav a");
    page.awaitText("#projects", "running");
    page.look("projects");
  }

  private void readAsAnotherUser() {
    page.click("#sign-out");
    page.fill("#secret", READER_TOKEN + Keys.ENTER);
    page.fill("#project", project + Keys.ENTER);
    page.awaitText("#rows", "ACME");
    assertThat(page.texts("#send")).isEmpty();
    page.click("#drop");
    page.click("#confirm");
    page.awaitText("dialog [role=alert]", "no access rule allows manage");
    page.type(Keys.ESCAPE);
    page.click("#sign-out");
    page.fill("#name", "zoë");
    page.fill("#secret", "pässword 1" + Keys.ENTER);
    page.awaitText("#state", "running");
  }

  private void reviewAChange() {
    page.click("#edit");
    page.awaitText("#verdict", "No errors");
    assertThat(editorText()).contains("SUM(price)");
    assertThat(page.texts("#file option")).containsExactlyInAnyOrder("main.ccl", "lib/more.ccl");
    page.script(
        "document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])",
        editorText().replace("5 ROWS", "9 ROWS"));
    page.click("#deploy");
    page.awaitText("dialog tr", "lost");
    assertThat(page.texts("dialog tr")).anyMatch(row -> row.matches("kept.*Latest.*"));
    assertThat(page.find("#confirm").isEnabled()).isFalse();
    page.look("deploy-change");
    page.click("#lose");
    page.click("#confirm");
    page.awaitText("#state", "running");
    page.awaitText("details pre", "9");
  }

  private void stopStartAndDrop() {
    page.click("#stop");
    page.awaitText("#state", "stopped");
    assertThat(page.texts(".box.stage")).isNotEmpty().allMatch(box -> box.contains("Tasks0 of 2"));
    page.look("overview-stopped");
    page.click("#start");
    page.awaitText("#state", "running");
    page.click("#theme");
    assertThat(page.script("return getComputedStyle(document.documentElement).colorScheme"))
        .isEqualTo("dark");
    page.click("#drop");
    page.click("#confirm");
    page.awaitText("#projects", "No project yet");
  }

  private void openTab(String tab) {
    page.click(".tabs a[href$='/" + tab + "']");
    page.find(".tabs a[href$='/" + tab + "'][aria-current]");
  }

  private void replaceText(String text) {
    page.click(".CodeMirror");
    page.chord(Keys.CONTROL, "a");
    page.type(text);
  }

  private String editorText() {
    return (String)
        page.script("return document.querySelector('.CodeMirror').CodeMirror.getValue()");
  }

  private void assertMarkupStayedText() {
    assertThat(page.texts("main script, main img, main b")).isEmpty();
    assertThat((String) page.script("return document.title")).endsWith("Millrace");
  }
}
