package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class LineReaderTest {
  @Test
  void leavesOutMarksEndingsAndBlankLinesButCountsThem() throws IOException {
    assertThat(lines("\uFEFFa\r\n\r\n \t\nb\n\uFEFFc".getBytes(UTF_8), 10))
        .containsExactly("1:a", "4:b", "5:c");
  }

  @Test
  void agreesWithSplittingAroundTheLimitAndTheBufferSize() throws IOException {
    Random random = new Random(1);
    for (int limit : new int[] {1, 100, 65_530, 65_536, 200_000}) {
      StringBuilder text = new StringBuilder();
      List<String> expected = new ArrayList<>();
      for (int number = 1; number <= 40; number++) {
        int length = Math.max(1, random.nextInt(4) * limit + random.nextInt(13) - 6);
        String line = String.valueOf((char) ('a' + number % 26)).repeat(length);
        text.append(line).append(number == 40 ? "" : random.nextBoolean() ? "\n" : "\r\n");
        expected.add(number + ":" + (length > limit ? "too long" : line));
      }
      assertThat(lines(text.toString().getBytes(UTF_8), limit)).isEqualTo(expected);
    }
  }

  @Test
  void readsUtf16OfBothByteOrders() throws IOException {
    String wide = "é" + "😀".repeat(9_000);
    assertThat(lines((wide + "\r\nb").getBytes(UTF_16), 50_000))
        .containsExactly("1:" + wide, "2:b");
    assertThat(lines("\uFEFFé\r\nb".getBytes(UTF_16LE), 10)).containsExactly("1:é", "2:b");
  }

  @Test
  void readsEveryGzipMemberEvenIfTheNextHasNotArrivedYet() throws IOException {
    InputStream pipe = new SequenceInputStream(gzip("a\n"), gzip("b\n"));
    assertThat(lines(pipe, 10)).containsExactly("1:a", "2:b");
  }

  private static InputStream gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return new ByteArrayInputStream(packed.toByteArray());
  }

  private static List<String> lines(byte[] file, int limit) throws IOException {
    return lines(new ByteArrayInputStream(file), limit);
  }

  private static List<String> lines(InputStream file, int limit) throws IOException {
    LineReader reader = new LineReader(TextStreams.utf8(file), limit);
    List<String> lines = new ArrayList<>();
    for (var line = reader.next(); line != null; line = reader.next()) {
      lines.add(
          line.number()
              + ":"
              + (line.bytes() == null ? "too long" : new String(line.bytes(), UTF_8)));
    }
    return lines;
  }
}
