package io.tenon.cli;

import io.tenon.cli.console.HadoopLog;
import io.tenon.cli.console.LocalEnvironment;
import io.tenon.cli.console.Preloading;
import io.tenon.cli.console.Terminal;
import io.tenon.cli.doctor.DoctorCommand;
import io.tenon.cli.help.CompletionCommand;
import io.tenon.cli.init.InitCommand;
import io.tenon.cli.operate.BackfillCommand;
import io.tenon.cli.operate.DeployCommand;
import io.tenon.cli.operate.KillCommand;
import io.tenon.cli.operate.RerunCommand;
import io.tenon.cli.operate.ScheduleCommand;
import io.tenon.cli.pipeline.CompileCommand;
import io.tenon.cli.pipeline.ImportCommand;
import io.tenon.cli.pipeline.RunCommand;
import io.tenon.cli.pipeline.StatusCommand;
import io.tenon.cli.report.ReportCommand;
import io.tenon.cli.sandbox.SandboxCommand;
import io.tenon.cli.table.CatCommand;
import io.tenon.cli.table.PrintedJob;
import io.tenon.cli.table.SchemaCommand;
import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.Environment;
import io.tenon.jobs.job.Failures;
import io.tenon.jobs.job.JobCall;
import io.tenon.jobs.job.JobRunner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSError;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The entry point of the {@code tenon} command: picks the command, and turns its end into an exit
 * code.
 */
public final class Tenon {
  /**
   * The commands other than jobs. Only the one that is called is built, which keeps start-up short.
   */
  private static final Map<String, Supplier<Object>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("init", () -> new InitCommand());
    COMMANDS.put("run", () -> new RunCommand());
    COMMANDS.put("status", () -> new StatusCommand());
    COMMANDS.put("report", () -> new ReportCommand());
    COMMANDS.put("compile", () -> new CompileCommand());
    COMMANDS.put("import", () -> new ImportCommand());
    COMMANDS.put("cat", () -> new CatCommand());
    COMMANDS.put("schema", () -> new SchemaCommand());
    COMMANDS.put("deploy", () -> new DeployCommand());
    COMMANDS.put("schedule", () -> new ScheduleCommand());
    COMMANDS.put("backfill", () -> new BackfillCommand());
    COMMANDS.put("rerun", () -> new RerunCommand());
    COMMANDS.put("kill", () -> new KillCommand());
    COMMANDS.put("doctor", () -> new DoctorCommand());
    COMMANDS.put("sandbox", () -> new SandboxCommand());
    COMMANDS.put("completion", () -> new CompletionCommand(Tenon::everyCommand));
  }

  private Tenon() {}

  public static void main(String[] words) {
    System.exit(run(List.of(words)));
  }

  /** Every command and job, as help and shell completion show them. */
  public static CommandLine everyCommand() {
    CommandLine all = top();
    COMMANDS.forEach((name, command) -> all.addSubcommand(name, withHelp(command.get())));
    Jobs.names().forEach(name -> all.addSubcommand(name, withHelp(Jobs.create(name))));
    return all;
  }

  private static int run(List<String> words) {
    HadoopLog.start();
    try {
      return dispatch(words);
    } catch (RuntimeException | VirtualMachineError | LinkageError | FSError failure) {
      TenonException explained = Failures.explain(failure);
      HadoopLog.record(failure);
      Terminal.shared().say("tenon: " + explained.getMessage());
      return explained.exitCode();
    }
  }

  private static int dispatch(List<String> words) {
    if (words.isEmpty()) {
      everyCommand().usage(System.err);
      return CommandLine.ExitCode.USAGE;
    }
    String name = words.get(0);
    List<String> rest = words.subList(1, words.size());
    if (name.equals("--version") || name.equals("-V")) {
      System.out.println("tenon " + Tenon.class.getPackage().getImplementationVersion());
    } else if (name.equals("help") || isHelp(name)) {
      (rest.isEmpty() ? everyCommand() : command(rest.get(0))).usage(System.out);
    } else if (!Jobs.names().contains(name)) {
      return Commands.execute(command(name), rest);
    } else if (rest.stream().anyMatch(Tenon::isHelp)) {
      command(name).usage(System.out);
    } else {
      Preloading.start();
      JobCall call = Jobs.parse(words);
      Environment environment = LocalEnvironment.open();
      call.job()
          .printsAs()
          .ifPresentOrElse(
              format -> PrintedJob.run(call, format, environment),
              () -> new JobRunner(System.out).run(call, environment));
    }
    return CommandLine.ExitCode.OK;
  }

  private static boolean isHelp(String word) {
    return word.equals("--help") || word.equals("-h");
  }

  private static CommandLine command(String name) {
    Supplier<Object> command = COMMANDS.get(name);
    if (command == null && !Jobs.names().contains(name)) {
      List<String> names =
          Stream.concat(COMMANDS.keySet().stream(), Jobs.names().stream()).toList();
      throw new WrongCallException(
          "Unknown command '" + name + "'. " + Near.hint(name, names, "commands"));
    }
    CommandLine line = withHelp(command == null ? Jobs.create(name) : command.get());
    line.setCommandName("tenon " + name);
    return line;
  }

  private static CommandLine withHelp(Object command) {
    CommandLine line = new CommandLine(command);
    Commands.addHelp(line);
    return line;
  }

  private static CommandLine top() {
    CommandSpec spec = CommandSpec.create().name("tenon").mixinStandardHelpOptions(true);
    spec.usageMessage()
        .description(
            "SQL, joins, sorts and scheduled pipelines over Avro, Parquet and ORC tables, locally or through Oozie.")
        .footer(
            "%nStart with:  tenon run workflows/telecom",
            "For a command's flags:  tenon help COMMAND");
    return new CommandLine(spec);
  }
}
