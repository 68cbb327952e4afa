package dev.millrace.cli;

import dev.millrace.api.RequestException;
import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.OutputException;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.adapter.AdapterException;
import dev.millrace.engine.database.DatabaseException;
import dev.millrace.engine.local.StoppedException;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.InvalidPathException;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into a message and an exit code. */
final class Failures {
  private Failures() {}

  static int report(Throwable failure, Terminal terminal, boolean verbose) {
    if (Cleanup.processIsStopping()
        || (failure instanceof OutputException out && out.closedPipe())) {
      return Exit.DONE;
    }
    try {
      terminal.flush();
    } catch (OutputException lost) {
      failure.addSuppressed(lost);
    }
    terminal.say(Secrets.hide(message(failure)));
    if (verbose) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      terminal.say(Secrets.hide(trace.toString().stripTrailing()));
    }
    return exitCode(failure);
  }

  private static int exitCode(Throwable failure) {
    if (failure instanceof CommandFailure command) {
      return command.exitCode();
    }
    if (failure instanceof ParameterException) {
      return Exit.USAGE;
    }
    boolean unreachable =
        (failure instanceof RequestException request && request.unreachable())
            || (failure instanceof Problem problem && problem.kind() == Problem.Kind.UNAVAILABLE);
    return unreachable ? Exit.UNREACHABLE : Exit.WRONG;
  }

  private static String message(Throwable failure) {
    if (failure instanceof RefusedException refused) {
      return rendered(refused.diagnostics());
    } else if (failure instanceof RequestException request && !request.diagnostics().isEmpty()) {
      return rendered(request.diagnostics());
    } else if (failure instanceof RequestException
        && failure.getCause() instanceof ConnectException) {
      return "error: %s; start one with `millrace server`, or name another with --server"
          .formatted(failure.getMessage());
    } else if (failure instanceof RequestException request
        && request.status() == Problem.Kind.UNAUTHORIZED.status()) {
      return "error: %s; set MILLRACE_TOKEN, or sign in with --user"
          .formatted(failure.getMessage());
    } else if (failure instanceof RequestException
        && failure.getCause() instanceof SSLHandshakeException) {
      return "error: %s; --ca-cert names the certificate to trust".formatted(failure.getMessage());
    } else if (failure instanceof ParameterException usage) {
      return usage(usage);
    } else if (failure instanceof OutOfMemoryError) {
      return "error: out of memory; allow more with MILLRACE_JAVA_OPTS=-Xmx4g or the like";
    } else if (failure instanceof CommandFailure
        || failure instanceof RequestException
        || failure instanceof Problem
        || failure instanceof SnapshotException
        || failure instanceof StoppedException
        || failure instanceof AdapterException
        || failure instanceof DatabaseException
        || failure instanceof OutputException
        || failure instanceof InvalidPathException
        || failure instanceof UncheckedIOException) {
      return "error: " + failure.getMessage();
    }
    return "error: Millrace itself failed: %s; --verbose shows where".formatted(failure);
  }

  private static String usage(ParameterException failure) {
    var command = failure.getCommandLine().getCommandSpec();
    String what = String.valueOf(failure.getMessage());
    if (failure instanceof UnmatchedArgumentException unmatched) {
      String kind = command.parent() == null ? "unknown command" : "unexpected argument";
      what =
          "%s '%s'"
              .formatted(
                  unmatched.isUnknownOption() ? "unknown option" : kind,
                  unmatched.getUnmatched().get(0));
      List<String> suggestions = unmatched.getSuggestions();
      if (!suggestions.isEmpty()) {
        what += "; did you mean " + String.join(" or ", suggestions) + "?";
      }
    }
    return "error: %s\nSee `%s --help`.".formatted(what, command.qualifiedName());
  }

  private static String rendered(List<Diagnostic> diagnostics) {
    return String.join("\n", diagnostics.stream().map(Diagnostic::render).toList());
  }
}
