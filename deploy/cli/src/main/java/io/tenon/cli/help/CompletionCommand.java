package io.tenon.cli.help;

import io.tenon.compiler.model.Choices;
import io.tenon.compiler.model.PipelineSchema;
import java.io.File;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/** {@code tenon completion}. */
@Command(
    name = "completion",
    description = "Prints completion for bash and zsh, or for an editor of pipeline.yaml.",
    footer = "%nExample: tenon completion > ~/.local/share/bash-completion/completions/tenon")
public final class CompletionCommand implements Callable<Integer> {
  private final Supplier<CommandLine> commands;

  @Option(names = "--json-schema", description = "Print the JSON Schema of pipeline.yaml instead.")
  private boolean jsonSchema;

  public CompletionCommand(Supplier<CommandLine> commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() {
    System.out.print(jsonSchema ? PipelineSchema.json() : script(commands.get()));
    return 0;
  }

  static String script(CommandLine all) {
    return AutoComplete.bash("tenon", new CommandLine(outline(all.getCommandSpec())));
  }

  /** Only names and choices. Any other value may be a path, so files are offered. */
  private static CommandSpec outline(CommandSpec command) {
    CommandSpec outline = CommandSpec.create().name(command.name());
    for (OptionSpec option : command.options()) {
      OptionSpec.Builder flag = OptionSpec.builder(option.longestName());
      List<String> choices = Choices.of(option);
      flag.paramLabel(option.longestName().replaceAll("\\W", ""));
      flag.type(
          option.typeInfo().isBoolean()
              ? boolean.class
              : choices.isEmpty() ? File.class : String.class);
      outline.addOption((choices.isEmpty() ? flag : flag.completionCandidates(choices)).build());
    }
    if (!command.positionalParameters().isEmpty()) {
      outline.addPositional(PositionalParamSpec.builder().index("0").type(File.class).build());
    }
    command
        .subcommands()
        .forEach((name, sub) -> outline.addSubcommand(name, outline(sub.getCommandSpec())));
    return outline;
  }
}
