package dev.millrace.server.log;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.AppenderComponentBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.api.LoggerComponentBuilder;

/** Sends the logs of this process to a file, and Millrace's own warnings to stderr as well. */
public final class Logs {
  private Logs() {}

  /**
   * Starts a log file, or goes on with it.
   *
   * @param verbose whether the file also gets the libraries' INFO lines, and stderr stack traces
   */
  public static void writeTo(Path file, boolean verbose) {
    var builder = ConfigurationBuilderFactory.newConfigurationBuilder();
    // The last lines, written while a node stops, must not find the log closed already.
    builder.setStatusLevel(Level.ERROR).setShutdownHook("disable");
    builder.add(fileAppender(builder, file)).add(terminalAppender(builder, verbose));
    builder.add(
        builder
            .newRootLogger(verbose ? Level.INFO : Level.WARN)
            .add(builder.newAppenderRef("file")));
    LoggerComponentBuilder own = builder.newLogger("dev.millrace", Level.INFO);
    builder.add(own.add(builder.newAppenderRef("terminal")));
    Configurator.reconfigure(builder.build());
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

  private static AppenderComponentBuilder terminalAppender(
      ConfigurationBuilder<?> builder, boolean verbose) {
    return builder
        .newAppender("terminal", "Console")
        .addAttribute("target", "SYSTEM_ERR")
        .add(
            builder
                .newFilter("ThresholdFilter", Filter.Result.NEUTRAL, Filter.Result.DENY)
                .addAttribute("level", Level.WARN))
        .add(
            builder
                .newLayout("PatternLayout")
                .addAttribute("charset", "UTF-8")
                .addAttribute("alwaysWriteExceptions", verbose)
                .addAttribute("pattern", "warning: %replace{%message}{\\p{Cc}}{ }%n"));
  }
}
