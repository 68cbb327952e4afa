package dev.millrace.cli.local;

import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import java.util.ArrayList;
import java.util.List;

/** Matches the {@code --input} options with a program's input streams. */
final class InputPaths {
  private InputPaths() {}

  /** The paths for each input of the program, in its order. */
  static List<List<String>> assign(
      Program program, List<String> options, boolean stdinTaken, Terminal terminal) {
    List<String> names = program.inputs().stream().map(Input::name).toList();
    List<String> declared = names.stream().filter(name -> !name.equals(Input.CLOCK)).toList();
    if (options.isEmpty()
        && !declared.isEmpty()
        && declared.stream().noneMatch(name -> RunAdapters.hasInputAdapter(program, name))) {
      throw CommandFailure.usage(
          "say where the rows are: --input %s=FILE, or --input %s=- for stdin"
              .formatted(declared.get(0), declared.get(0)));
    }
    List<List<String>> paths = new ArrayList<>();
    names.forEach(name -> paths.add(new ArrayList<>()));
    int stdinReaders = stdinTaken ? 1 : 0;
    for (String option : options) {
      int equals = option.indexOf('=');
      String path = option.substring(equals + 1);
      if (equals < 1 || path.isEmpty()) {
        throw CommandFailure.usage(
            "--input takes STREAM=PATH, not '%s'; the input streams are: %s"
                .formatted(option, listed(declared)));
      }
      if (path.equals(InputFile.STDIN) && ++stdinReaders > 1) {
        throw CommandFailure.usage("stdin (-) can be read only once; put the rest in files");
      }
      paths.get(names.indexOf(find(option.substring(0, equals), declared))).add(path);
    }
    for (String name : declared) {
      if (paths.get(names.indexOf(name)).isEmpty() && !RunAdapters.hasInputAdapter(program, name)) {
        terminal.say("note: " + name + " has no --input, so it has no rows");
      }
    }
    return paths;
  }

  private static String find(String name, List<String> declared) {
    return declared.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                CommandFailure.wrong(
                    "the program has no input stream '%s'; it has %s"
                        .formatted(name, listed(declared))));
  }

  private static String listed(List<String> names) {
    return names.isEmpty() ? "none" : String.join(", ", names);
  }
}
