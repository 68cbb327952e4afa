package dev.millrace.benchmarks.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.kafka.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** A flight recording of a JVM while it runs one job. */
final class Profile {
  /** Without these, a sample in inlined code is laid to the nearest safepoint. */
  static final List<String> JVM_OPTIONS =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

  private static final int SHOWN = 12;

  private final Child jvm;
  private final Path file;
  private final Job job;

  /** Starts recording. */
  Profile(Child jvm, Path folder, Job job) throws IOException, InterruptedException {
    this.jvm = jvm;
    this.job = job;
    file = Files.createDirectories(folder).resolve(job.query() + "-" + job.name() + ".jfr");
    jcmd("JFR.start", "name=" + job.name(), "settings=profile");
  }

  /** Writes the recording, and returns a summary of it. */
  List<String> finish() throws IOException, InterruptedException {
    jcmd("JFR.stop", "name=" + job.name(), "filename=\"" + file.toAbsolutePath() + "\"");
    Map<String, Long> running = new HashMap<>();
    Map<String, Long> calling = new HashMap<>();
    Map<String, Long> threads = new HashMap<>();
    Map<String, Long> allocating = new HashMap<>();
    try (RecordingFile recording = new RecordingFile(file)) {
      while (recording.hasMoreEvents()) {
        RecordedEvent event = recording.readEvent();
        String type = event.getEventType().getName();
        if (event.getStackTrace() == null || event.getStackTrace().getFrames().isEmpty()) {
          continue;
        }
        List<RecordedFrame> frames = event.getStackTrace().getFrames();
        if (type.equals("jdk.ExecutionSample")) {
          running.merge(name(frames.get(0)), 1L, Long::sum);
          calling.merge(innermostOwn(frames), 1L, Long::sum);
          threads.merge(kind(event.getThread("sampledThread").getJavaName()), 1L, Long::sum);
        } else if (type.equals("jdk.ObjectAllocationSample")) {
          allocating.merge(innermostOwn(frames), event.getLong("weight"), Long::sum);
        }
      }
    }
    List<String> lines = new ArrayList<>(List.of("  Recorded in " + file));
    addTop(lines, "Samples of Java code, by thread", threads);
    addTop(lines, "By the method that ran", running);
    addTop(lines, "By the innermost method of Millrace", calling);
    addTop(lines, "Bytes allocated, by the innermost method of Millrace", allocating);
    return lines;
  }

  /** The name of a thread without its client and number. */
  private static String kind(String thread) {
    return thread.replaceAll(" \\|.*|[-\\d]+$", "").replaceAll(".*-(?=[A-Z])", "");
  }

  private static String innermostOwn(List<RecordedFrame> frames) {
    return frames.stream()
        .filter(frame -> frame.getMethod().getType().getName().startsWith("dev.millrace"))
        .findFirst()
        .map(Profile::name)
        .orElse("(none: Kafka's own work)");
  }

  private static String name(RecordedFrame frame) {
    RecordedMethod method = frame.getMethod();
    String type = method.getType().getName();
    return type.substring(type.lastIndexOf('.') + 1) + "." + method.getName();
  }

  private static void addTop(List<String> lines, String title, Map<String, Long> weights) {
    double total = weights.values().stream().mapToLong(Long::longValue).sum();
    lines.add("  " + title);
    weights.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(SHOWN)
        .filter(entry -> entry.getValue() >= total / 100)
        .forEach(
            entry ->
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "  %5.1f%% %s",
                        100 * entry.getValue() / total,
                        entry.getKey())));
  }

  private void jcmd(String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString());
    command.add(String.valueOf(jvm.process().pid()));
    command.addAll(List.of(words));
    Process jcmd = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    if (jcmd.waitFor() != 0) {
      throw new IOException(words[0] + " failed: " + said);
    }
  }
}
