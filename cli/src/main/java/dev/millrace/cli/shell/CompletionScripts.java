package dev.millrace.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes completion scripts from the commands' own declarations, so that they stay complete. */
record CompletionScripts(Map<String, CommandSpec> commands) {
  /** A name that a node gives is offered only if no shell could take it for more than a word. */
  private static final String PROJECTS =
      "list --format csv 2>/dev/null </dev/null | sed -n '2,$s/^\\([A-Za-z0-9_-]*\\),.*/\\1/p'";

  private static final String BASH =
      """
      _millrace() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=''
        if ((COMP_CWORD == 1)); then
          words='%s --help --version'
        else
          case "${COMP_WORDS[1]} $before $word" in
      %s    esac
        fi
        COMPREPLY=($(compgen -W "$words" -- "$word"))
      }
      complete -o default -F _millrace millrace""";

  private static final String ZSH =
      """
      #compdef millrace
      _millrace_projects() {
        compadd -- ${(f)"$($program %s)"}
      }
      _millrace() {
        local program=$words[1]
        local -a subcommands=(
      %s  )
        if ((CURRENT == 2)); then
          _describe command subcommands
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
      %s  esac
      }
      if [[ $funcstack[1] == _millrace ]]; then _millrace "$@"; else compdef _millrace millrace; fi""";

  /** Whether its first argument is a project, or a stream of one. */
  static boolean takesProject(CommandSpec command) {
    return !command.positionalParameters().isEmpty()
        && command.positionalParameters().get(0).paramLabel().startsWith("PROJECT");
  }

  String bash() {
    StringBuilder cases = new StringBuilder();
    commands.forEach(
        (name, command) -> {
          for (OptionSpec option : command.options()) {
            if (!choices(option).isEmpty()) {
              cases.append(
                  bashCase(name + " " + option.longestName() + " ", "'" + choices(option) + "'"));
            }
          }
          String options = String.join(" ", command.optionsMap().keySet());
          cases.append("      '%s '*' -'*) words='%s' ;;\n".formatted(name, options));
          if (takesProject(command)) {
            cases.append(bashCase(name + " " + name + " ", "$(\"$1\" " + PROJECTS + ")"));
          } else if (!command.positionalParameters().isEmpty()) {
            cases.append(
                bashCase(
                    name + " " + name + " ",
                    "'" + choices(command.positionalParameters().get(0)) + "'"));
          }
        });
    return BASH.formatted(String.join(" ", commands.keySet()), cases);
  }

  String zsh() {
    StringBuilder names = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    commands.forEach(
        (name, command) -> {
          names
              .append("    ")
              .append(quoted(name + ":" + command.usageMessage().header()[0]))
              .append('\n');
          List<String> specs = new ArrayList<>();
          command.options().forEach(option -> specs.add(zshOption(option)));
          if (takesProject(command)) {
            specs.add("1:project:_millrace_projects");
          }
          boolean chosen = command.positionalParameters().size() == 1;
          specs.add(
              "*:argument:"
                  + (chosen ? zshAction(command.positionalParameters().get(0)) : "_files"));
          cases.append("    ").append(name).append(") _arguments");
          specs.forEach(spec -> cases.append(" \\\n      ").append(quoted(spec)));
          cases.append(" ;;\n");
        });
    return ZSH.formatted(PROJECTS, names, cases);
  }

  private static String bashCase(String start, String words) {
    return "      '%s'*) words=%s ;;\n".formatted(start, words);
  }

  private static String zshOption(OptionSpec option) {
    String help = String.join(" ", option.description()).replaceAll("[\\[\\]\\\\]", "\\\\$0");
    String value = option.arity().max() == 0 ? "" : ":value:" + zshAction(option);
    return (option.isMultiValue() ? "*" : "") + option.longestName() + "[" + help + "]" + value;
  }

  private static String zshAction(ArgSpec argument) {
    return choices(argument).isEmpty() ? "_files" : "(" + choices(argument) + ")";
  }

  /** The words that it takes, with spaces between; empty if it takes any text. */
  private static String choices(ArgSpec argument) {
    List<String> words = new ArrayList<>();
    if (argument.completionCandidates() != null) {
      argument.completionCandidates().forEach(word -> words.add(word.toLowerCase(Locale.ROOT)));
    } else if (argument.paramLabel().contains("|")) {
      for (String word : argument.paramLabel().split("\\|", -1)) {
        if (word.matches("[a-z0-9-]+")) {
          words.add(word);
        }
      }
    }
    return String.join(" ", words);
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
