package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.server.folder.Folders;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The one PostgreSQL of all tests, in a temporary folder and on a free port of loopback. */
final class TestPostgres {
  private static final String USER = "millrace";

  /** PostgreSQL refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static TestPostgres shared;

  private final Path programs;
  private final Path folder;
  private final int port = freePort();
  private final String password = UUID.randomUUID().toString();
  private Process server;

  private TestPostgres(Path programs) throws IOException, InterruptedException {
    this.programs = programs;
    folder = Files.createTempDirectory("millrace-postgres-");
    Files.writeString(folder.resolve("password"), password);
    if (ROOT) {
      var users = folder.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(folder, users.lookupPrincipalByName("nobody"));
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--pwfile=password",
        "-A",
        "md5",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  /** Running. Skips the test if PostgreSQL is not installed, or fails it when {@code CI=true}. */
  static synchronized TestPostgres shared() throws IOException, InterruptedException {
    if (shared == null) {
      Optional<Path> programs = find();
      String missing =
          "PostgreSQL is not installed: initdb is not on PATH or in /usr/lib/postgresql";
      if (programs.isEmpty() && "true".equals(System.getenv("CI"))) {
        throw new AssertionError(missing);
      }
      assumeTrue(programs.isPresent(), missing);
      shared = new TestPostgres(programs.orElseThrow());
    }
    shared.start();
    return shared;
  }

  static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void start() throws IOException, InterruptedException {
    if (server == null || !server.isAlive()) {
      server =
          command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F")
              .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
              .start();
      Eventually.await("PostgreSQL to start", this::answers);
    }
  }

  /** Stops it as a crash would: open transactions are lost, and the next start recovers. */
  void crash() throws IOException, InterruptedException {
    if (server.isAlive()) {
      run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
      server.waitFor();
    }
  }

  /** A schema of its own, as a database that no other test sees. */
  Database database() {
    Database database = new Database(TestKafka.uniqueName("test"));
    database.execute("CREATE SCHEMA " + database.schema);
    return database;
  }

  /** One test's tables. */
  final class Database {
    private final String schema;

    private Database(String schema) {
      this.schema = schema;
    }

    /** With the credentials in it. */
    String url() {
      return address() + "&user=" + USER + "&password=" + password;
    }

    /** The lines of a configuration that call it {@code db}. */
    String settings() {
      return "database.db.url = %s\ndatabase.db.user = %s\ndatabase.db.password = %s\n"
          .formatted(address(), USER, password);
    }

    void execute(String sql) {
      try (Connection connection = DriverManager.getConnection(url());
          Statement statement = connection.createStatement()) {
        statement.execute(sql);
      } catch (SQLException e) {
        throw new AssertionError(e);
      }
    }

    /** The first column of the answer, as text. */
    List<String> column(String sql) {
      try (Connection connection = DriverManager.getConnection(url());
          Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
          values.add(rows.getString(1));
        }
        return values;
      } catch (SQLException e) {
        throw new AssertionError(e);
      }
    }

    long number(String sql) {
      return Long.parseLong(column(sql).get(0));
    }

    private String address() {
      return "jdbc:postgresql://127.0.0.1:%d/postgres?currentSchema=%s".formatted(port, schema);
    }
  }

  private boolean answers() {
    try (Connection connection = DriverManager.getConnection(new Database("public").url())) {
      return connection.isValid(5);
    } catch (SQLException notYet) {
      if (!server.isAlive()) {
        throw new AssertionError("PostgreSQL exited; see " + folder.resolve("log"), notYet);
      }
      return false;
    }
  }

  private static Optional<Path> find() throws IOException {
    List<Path> places = new ArrayList<>();
    Path debian = Path.of("/usr/lib/postgresql");
    if (Files.isDirectory(debian)) {
      try (Stream<Path> versions = Files.list(debian)) {
        versions.sorted(Comparator.reverseOrder()).forEach(each -> places.add(each.resolve("bin")));
      }
    }
    Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of).forEach(places::add);
    return places.stream().filter(each -> Files.isExecutable(each.resolve("initdb"))).findFirst();
  }

  private ProcessBuilder command(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    Process process = command(program, arguments).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new AssertionError(program + " failed:\n" + said);
    }
  }

  private void remove() {
    try {
      crash();
    } catch (IOException | InterruptedException e) {
      server.destroy();
    }
    Folders.delete(folder);
  }
}
