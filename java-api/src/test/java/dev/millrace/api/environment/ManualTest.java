package dev.millrace.api.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the first example of docs/java-api.md as the page prints it. */
class ManualTest {
  @Test
  void itPrintsWhatItsCommentSays(@TempDir Path folder) throws Exception {
    Matcher block =
        Pattern.compile("```java\n(import .*?;)(.*?// ([^/\n]*)\n}\n)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/java-api.md")));
    assertThat(block.find()).isTrue();
    String text =
        """
        import dev.millrace.api.environment.*;
        import dev.millrace.api.query.*;
        import java.time.*;
        %s
        public class Example { public static void run(java.io.PrintStream out) { %s } }
        """
            .formatted(block.group(1), block.group(2).replace("System.out", "out"));
    Path source = Files.writeString(folder.resolve("Example.java"), text);
    String classPath = System.getProperty("java.class.path");
    var compiler = ToolProvider.getSystemJavaCompiler();
    assertThat(compiler.run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    var printed = new ByteArrayOutputStream();
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Example")
          .getMethod("run", PrintStream.class)
          .invoke(null, new PrintStream(printed, true, UTF_8));
    }
    assertThat(printed.toString(UTF_8).strip()).isEqualTo(block.group(3));
  }
}
