package dev.millrace.model.plugin;

import dev.millrace.model.Type;
import dev.millrace.model.adapter.AdapterType;
import dev.millrace.model.adapter.InputPlugIn;
import dev.millrace.model.adapter.OutputPlugIn;
import dev.millrace.model.function.AggregatePlugIn;
import dev.millrace.model.function.PlugIn;
import dev.millrace.model.function.ScalarPlugIn;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plug-ins in the jars of one folder and on the class path. A folder is read once. */
public final class PlugIns {
  /** Names the folder, and wins over {@link #FOLDER_VARIABLE}. */
  public static final String FOLDER_PROPERTY = "millrace.plugins";

  public static final String FOLDER_VARIABLE = "MILLRACE_PLUGINS";

  /** A class path that cannot be read fails at every step, so the search has to give up. */
  private static final int MOST_PROBLEMS = 20;

  private static final Map<Path, PlugIns> LOADED = new ConcurrentHashMap<>();

  private final Path folder;
  private final Map<String, PlugIn> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> problems = new ArrayList<>();
  private final List<AdapterType> adapters = new ArrayList<>();
  private final ClassLoader loader;

  private PlugIns(Path folder) {
    this.folder = folder;
    loader = new URLClassLoader(jars(), PlugIns.class.getClassLoader());
    load(ScalarPlugIn.class, this::register);
    load(AggregatePlugIn.class, this::register);
    load(InputPlugIn.class, adapters::add);
    load(OutputPlugIn.class, adapters::add);
  }

  /** Those of the configured folder, by default {@code plugins} in the installation. */
  public static PlugIns installed() {
    String configured = System.getProperty(FOLDER_PROPERTY, System.getenv(FOLDER_VARIABLE));
    Path folder = configured == null ? installation().resolve("plugins") : Path.of(configured);
    return LOADED.computeIfAbsent(folder.toAbsolutePath(), PlugIns::new);
  }

  public Path folder() {
    return folder;
  }

  /** Loads from the folder's jars, which may also hold JDBC drivers. */
  public ClassLoader loader() {
    return loader;
  }

  public List<AdapterType> adapters() {
    return List.copyOf(adapters);
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** What could not be loaded, and why. The other plug-ins work. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  /** The plug-in of this kind that has the name, if there is one. */
  public <T extends PlugIn> @Nullable T find(Class<T> kind, String name) {
    PlugIn found = byName.get(name);
    return kind.isInstance(found) ? kind.cast(found) : null;
  }

  /** The plug-in that a plan was made with. Throws IllegalStateException if this node lacks it. */
  public <T extends PlugIn> T require(
      Class<T> kind, String name, List<Type> parameters, Type returns) {
    T found = find(kind, name);
    if (found == null || !found.parameters().equals(parameters) || found.returns() != returns) {
      throw new IllegalStateException(
          "this node has no plug-in %s that takes %s and returns %s: put its jar in %s and restart"
              .formatted(name, parameters, returns, folder));
    }
    return found;
  }

  private URL[] jars() {
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      } catch (IOException e) {
        problems.add("the folder cannot be read: " + e);
      }
    }
    return jars.toArray(URL[]::new);
  }

  private <T> void load(Class<T> kind, Consumer<T> register) {
    var found = ServiceLoader.load(kind, loader).iterator();
    while (problems.size() < MOST_PROBLEMS) {
      try {
        if (!found.hasNext()) {
          return;
        }
        register.accept(found.next());
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        problems.add(e.getCause() == null ? e.toString() : e + ": " + e.getCause());
      }
    }
  }

  private void register(PlugIn plugIn) {
    String type = plugIn.getClass().getName();
    Objects.requireNonNull(plugIn.returns(), type + " returns no type");
    Objects.requireNonNull(plugIn.parameters(), type + " has no list of parameters")
        .forEach(parameter -> Objects.requireNonNull(parameter, type + " has a null parameter"));
    String name = Objects.requireNonNull(plugIn.name(), type + " has no name");
    PlugIn earlier = byName.putIfAbsent(name, plugIn);
    if (earlier != null) {
      problems.add(type + " is named " + name + ", like " + earlier.getClass().getName());
    }
  }

  /** The launcher names it; otherwise it is the folder above the one that holds this jar. */
  private static Path installation() {
    String home = System.getProperty("millrace.home");
    if (home != null) {
      return Path.of(home);
    }
    CodeSource code = PlugIns.class.getProtectionDomain().getCodeSource();
    if (code == null || !code.getLocation().getProtocol().equals("file")) {
      return Path.of("");
    }
    try {
      return Path.of(code.getLocation().toURI()).resolveSibling("..").normalize();
    } catch (URISyntaxException e) {
      return Path.of("");
    }
  }
}
