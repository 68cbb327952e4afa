package dev.millrace.benchmarks.comparison;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.MillraceEngine;
import dev.millrace.server.cases.CommittedRecords;
import dev.millrace.server.folder.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A broker and the engines, on which jobs run one at a time. Progress goes to stderr. */
public final class Bench implements AutoCloseable {
  /** What is done on a bench. */
  public interface Use<T> {
    T on(Bench bench) throws IOException, InterruptedException, ExecutionException;
  }

  private final Options options;
  private final Path folder;
  private final Broker broker;
  private final Map<EngineName, Engine> engines = new EnumMap<>(EngineName.class);
  private final ServedBytes served;
  private final long createdAt = System.nanoTime();
  private int jobs;

  /** The node is started even if it is not measured, since the peers take its JVM options. */
  private Bench(Options options, Path folder, Broker broker)
      throws IOException, InterruptedException {
    this.options = options;
    this.folder = folder;
    this.broker = broker;
    served = new ServedBytes(broker);
    List<String> added = options.profile == null ? List.of() : Profile.JVM_OPTIONS;
    var node = new MillraceEngine(options.launcher, folder, broker, added);
    engines.put(EngineName.MILLRACE, new NodeEngine(node));
    System.err.println("JVM options of every engine: " + String.join(" ", jvmOptions()));
  }

  /** Sets one up in a temporary folder, and leaves nothing of it afterwards. */
  public static <T> T with(Options options, Use<T> use)
      throws IOException, InterruptedException, ExecutionException {
    Path folder = Files.createTempDirectory("millrace-benchmarks-");
    try (Broker broker = new Broker(options.launcher, folder);
        Bench bench = new Bench(options, folder, broker)) {
      return use.on(bench);
    } finally {
      Folders.delete(folder);
    }
  }

  public Broker broker() {
    return broker;
  }

  public Path folder() {
    return folder;
  }

  public List<String> jvmOptions() {
    return engine(EngineName.MILLRACE).process().jvmOptions();
  }

  public void add(EngineName name, Engine engine) {
    engines.put(name, engine);
  }

  public void addFlink(EngineName name) throws IOException {
    add(name, new FlinkEngine(name, jvmOptions(), folder, broker));
  }

  @Override
  public void close() throws IOException {
    engines.values().forEach(Engine::close);
    served.close();
  }

  Job job(Query query, int from, int to) {
    return new Job(String.format(Locale.ROOT, "job%04d", ++jobs), query, from, to);
  }

  /** Runs a job that does not count, and whose output is not read. */
  Measurement rehearse(Series series, Job job)
      throws IOException, InterruptedException, ExecutionException {
    Engine engine = engine(series.engine());
    broker.createTopic(job.outputTopic());
    Measurement run = new Stopwatch(broker, served, engine, job).run();
    engine.stop(job);
    broker.deleteTopic(job.outputTopic());
    print(series, run, "warm-up");
    return run;
  }

  /** Runs a job. If the run is long enough, its output is verified and it counts. */
  Measurement measure(Series series, Job job, Predicate<Measurement> longEnough)
      throws IOException, InterruptedException, ExecutionException {
    Engine engine = engine(series.engine());
    broker.createTopic(job.outputTopic());
    Profile profile =
        options.profile == null || series.engine() != EngineName.MILLRACE
            ? null
            : new Profile(engine.process(), options.profile, job);
    Stopwatch stopwatch = new Stopwatch(broker, served, engine, job);
    Measurement run = stopwatch.run();
    List<String> hottest = profile == null ? List.of() : profile.finish();
    engine.stop(job);
    if (longEnough.test(run)) {
      String fault =
          stopwatch.timedAllOutput()
              ? verify(job, series.engine())
              : "more was written after the clock had been stopped";
      series.count(run, fault == null);
      String right = job.query().hasReference() ? "verified" : "not yet compared";
      print(series, run, fault == null ? right : "WRONG: " + fault);
      hottest.forEach(System.err::println);
    } else {
      print(series, run, "too short to count");
    }
    broker.deleteTopic(job.outputTopic());
    return run;
  }

  private @Nullable String verify(Job job, EngineName engine) {
    Verifier verifier = job.query().verifier(job, engine);
    CommittedRecords.read(
        Broker.clientSettings(broker.address()), job.outputTopic(), verifier::add);
    return verifier.fault();
  }

  private Engine engine(EngineName name) {
    return Objects.requireNonNull(engines.get(name), name.toString());
  }

  private void print(Series series, Measurement run, String outcome) {
    System.err.printf(
        Locale.ROOT,
        "%4.0f s  %-8s %-13s %,11d rows in %5.2f s: %,10.0f rows/s, %5.2f CPU us/row, %s%n",
        (System.nanoTime() - createdAt) / 1e9,
        series.query(),
        series.engine(),
        run.rows(),
        run.seconds(),
        run.rowsPerSecond(),
        run.cpuMicrosPerRow(),
        outcome);
  }
}
