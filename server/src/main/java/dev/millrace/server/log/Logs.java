package dev.millrace.server.log;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.builder.api.AppenderComponentBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

/** Sends the logs of this process to a file, and Millrace's own warnings to stderr as well. */
public final class Logs {
  private static final String OWN = "dev.millrace";

  private static volatile boolean started;

  private Logs() {}

  /**
   * Starts a log file, or goes on with it.
   *
   * @param verbose whether the file also gets the libraries' INFO lines, and stderr stack traces
   */
  public static void writeTo(Path file, boolean verbose) {
    started = true;
    var builder = ConfigurationBuilderFactory.newConfigurationBuilder();
    // The last lines, written while a node stops, must not find the log closed already.
    builder.setStatusLevel(Level.ERROR).setShutdownHook("disable");
    builder.add(fileAppender(builder, file)).add(terminalAppender(builder));
    builder.add(builder.newRootLogger(verbose ? Level.INFO : Level.WARN));
    builder.add(builder.newLogger(OWN, Level.INFO));
    Configuration configuration = builder.build();
    Configurator.reconfigure(configuration);
    attach(configuration.getRootLogger(), configuration.getAppender("file"), Level.ALL, true);
    attach(
        configuration.getLoggerConfig(OWN),
        configuration.getAppender("terminal"),
        Level.WARN,
        verbose);
  }

  private static void attach(LoggerConfig logger, Appender target, Level least, boolean traces) {
    Appender hiding = new HidingAppender(target, traces);
    hiding.start();
    logger.addAppender(hiding, least, null);
  }

  /** Keeps the libraries quiet in a command that has no log, and reports their failures itself. */
  public static void silence() {
    if (!started) {
      Configurator.setRootLevel(Level.OFF);
    }
  }

  private static AppenderComponentBuilder fileAppender(ConfigurationBuilder<?> builder, Path file) {
    // Log4j expands ${...} in both names, and % in the pattern.
    String name = file.toString().replace("${", "$${");
    return builder
        .newAppender("file", "RollingFile")
        .addAttribute("fileName", name)
        .addAttribute("filePattern", name.replace("%", "%%") + ".%i")
        .add(
            builder
                .newLayout("PatternLayout")
                .addAttribute("charset", "UTF-8")
                .addAttribute("pattern", "%d{ISO8601}{UTC}Z %-5level [%thread] %logger %message%n"))
        .addComponent(
            builder.newComponent("SizeBasedTriggeringPolicy").addAttribute("size", "32MB"))
        .addComponent(builder.newComponent("DefaultRolloverStrategy").addAttribute("max", 4));
  }

  private static AppenderComponentBuilder terminalAppender(ConfigurationBuilder<?> builder) {
    return builder
        .newAppender("terminal", "Console")
        .addAttribute("target", "SYSTEM_ERR")
        .add(
            builder
                .newLayout("PatternLayout")
                .addAttribute("charset", "UTF-8")
                .addAttribute("pattern", "warning: %replace{%message}{[\\p{Cc}&&[^\\n\\t]]}{ }%n"));
  }
}
