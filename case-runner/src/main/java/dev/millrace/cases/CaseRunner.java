package dev.millrace.cases;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs test files on a host, and reports each failure in the order of the files. */
public final class CaseRunner {
  private static final String EXTENSION = ".cclt";

  private final CaseHost host;

  public CaseRunner(CaseHost host) {
    this.host = host;
  }

  /** Runs files, and the {@code .cclt} files under folders. The last line reported is the tally. */
  public Tally run(List<Path> paths, Consumer<String> report) {
    List<Supplier<Optional<String>>> checks = new ArrayList<>();
    paths.forEach(path -> addChecks(path, checks));
    ExecutorService threads = Executors.newFixedThreadPool(host.capacity());
    try {
      int failed = 0;
      for (var outcome :
          checks.stream().map(check -> CompletableFuture.supplyAsync(check, threads)).toList()) {
        Optional<String> failure = outcome.join();
        if (failure.isPresent()) {
          failed++;
          failure.get().lines().forEach(report);
          report.accept("");
        }
      }
      Tally tally = new Tally(checks.size() - failed, failed);
      report.accept(tally.toString());
      return tally;
    } finally {
      threads.shutdownNow();
    }
  }

  /** The report of the case's failure, or nothing if it passes. A fault of the host is thrown. */
  public Optional<String> check(Case tested) {
    try {
      Trial.run(tested, host);
      return Optional.empty();
    } catch (CaseFailure e) {
      return failure(tested, e.line(), String.valueOf(e.getMessage()));
    }
  }

  private Optional<String> checkOrReportFault(Case tested) {
    try {
      return check(tested);
    } catch (RuntimeException e) {
      return failure(tested, tested.line(), "the case could not be run: " + e);
    }
  }

  private void addChecks(Path path, List<Supplier<Optional<String>>> checks) {
    String problem;
    try {
      if (Files.isDirectory(path)) {
        List<Path> files = filesUnder(path);
        files.forEach(file -> addChecks(file, checks));
        problem = files.isEmpty() ? "the folder holds no " + EXTENSION + " file" : null;
      } else {
        List<Case> cases = Case.allIn(path, Files.readString(path));
        cases.forEach(tested -> checks.add(() -> checkOrReportFault(tested)));
        problem = cases.isEmpty() ? "the file has no case; begin each with a line === name" : null;
      }
    } catch (NoSuchFileException e) {
      problem = "there is no such file";
    } catch (CharacterCodingException e) {
      problem = "the file is not UTF-8 text";
    } catch (IOException | UncheckedIOException e) {
      problem = "it cannot be read: " + e;
    }
    if (problem != null) {
      Optional<String> failure = Optional.of("FAILED " + path + ": " + problem);
      checks.add(() -> failure);
    }
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.toString().endsWith(EXTENSION) && Files.isRegularFile(path))
          .sorted()
          .toList();
    }
  }

  private static Optional<String> failure(Case tested, int line, String message) {
    return Optional.of(
        "FAILED %s:%d: %s\n%s"
            .formatted(tested.file(), line, tested.name(), message.indent(2).stripTrailing()));
  }
}
