package dev.millrace.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The console's own files, and those of its libraries, which come as WebJars. */
public final class ConsoleFiles {
  /** Nothing but the node itself may be loaded or asked, and no text may run as a script. */
  public static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  /** No part of a path can be empty or begin with a dot, so none leaves its folder. */
  private static final Pattern PATH = Pattern.compile("[\\w-][\\w.-]*(?:/[\\w-][\\w.-]*){0,5}");

  private static final Pattern LIBRARY = Pattern.compile("lib/(codemirror|uplot)/(.+)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html",
          "js", "text/javascript",
          "css", "text/css",
          "svg", "image/svg+xml",
          "ccl", "text/plain");

  private final Map<String, File> found = new ConcurrentHashMap<>();

  /** A file. Its {@code tag} changes with its text. */
  public record File(String type, String text, String tag) {}

  /** The file at a path under {@code /console/}. */
  public Optional<File> find(String path) {
    return Optional.ofNullable(found.computeIfAbsent(path, ConsoleFiles::load));
  }

  private static @Nullable File load(String path) {
    String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    if (type == null || !PATH.matcher(path).matches()) {
      return null;
    }
    try (InputStream in = ConsoleFiles.class.getResourceAsStream(resource(path))) {
      if (in == null) {
        return null;
      }
      byte[] bytes = in.readAllBytes();
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      String tag = "\"%x-%x\"".formatted(bytes.length, checksum.getValue());
      return new File(type + "; charset=utf-8", new String(bytes, UTF_8), tag);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String resource(String path) throws IOException {
    Matcher library = LIBRARY.matcher(path);
    if (!library.matches()) {
      return "/console/" + path;
    }
    String name = library.group(1);
    Properties pom = new Properties();
    String described = "/META-INF/maven/org.webjars.npm/" + name + "/pom.properties";
    try (InputStream in = ConsoleFiles.class.getResourceAsStream(described)) {
      pom.load(Objects.requireNonNull(in, described));
    }
    return "/META-INF/resources/webjars/%s/%s/%s"
        .formatted(name, pom.getProperty("version"), library.group(2));
  }
}
