package dev.millrace.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/**
 * Runs Flink SQL scripts, one after another, each on a cluster inside this JVM. It reads their
 * paths from standard input, and prints a line when it is ready for the next.
 */
public final class FlinkPeer {
  private static final String DONE = "done";
  private static final Pattern COMMENT = Pattern.compile("(?m)^--.*$");
  private static final Pattern END_OF_STATEMENT = Pattern.compile("(?m);$");
  private static final Pattern SETTING = Pattern.compile("SET '(.+)' = '(.*)'");

  private FlinkPeer() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    var paths = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println(DONE);
    for (String path = paths.readLine(); path != null; path = paths.readLine()) {
      try {
        run(Files.readString(Path.of(path)));
      } catch (ExecutionException | RuntimeException e) {
        // The cluster's threads would keep the process alive.
        Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
        Runtime.getRuntime().halt(1);
      }
      System.out.println(DONE);
    }
  }

  /** Settings hold for the whole script, wherever they stand. A semicolon ends a line. */
  private static void run(String script) throws ExecutionException, InterruptedException {
    var statements =
        END_OF_STATEMENT
            .splitAsStream(COMMENT.matcher(script).replaceAll(""))
            .map(String::strip)
            .filter(statement -> !statement.isEmpty())
            .toList();
    Configuration settings = new Configuration();
    for (String statement : statements) {
      Matcher setting = SETTING.matcher(statement);
      if (setting.matches()) {
        settings.setString(setting.group(1), setting.group(2));
      }
    }
    TableEnvironment tables =
        TableEnvironment.create(
            EnvironmentSettings.newInstance()
                .inStreamingMode()
                .withConfiguration(settings)
                .build());
    for (String statement : statements) {
      if (!SETTING.matcher(statement).matches()) {
        tables.executeSql(statement).await();
      }
    }
  }
}
