package io.tenon.jobs.job;

import io.tenon.jobs.error.ExpiredException;
import io.tenon.jobs.error.NotReadyException;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.print.Shell;
import io.tenon.jobs.publish.OutputGuard;
import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.table.Published;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.apache.avro.SchemaFormatter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;

/** Takes a call from its words to a published table, wherever it runs. */
public final class JobRunner {
  private final PrintStream results;

  /** A runner that prints what {@code --explain} asks for to {@code results}. */
  public JobRunner(PrintStream results) {
    this.results = results;
  }

  /** Runs a call, skips it or explains it. Any failure is a {@link TenonException}. */
  public RunResult run(JobCall call, Environment environment) {
    List<String> mistakes = call.job().output().settingMistakes();
    if (!mistakes.isEmpty()) {
      throw new WrongCallException(String.join("\n", mistakes));
    }
    return run(call, environment, call::name);
  }

  /** As {@link #run(JobCall, Environment)}, under a pipeline's policy. */
  public RunResult run(JobCall given, Environment base, RunPolicy policy) {
    try {
      // A configuration that has not been read yet would parse its XML again in every copy.
      base.configuration().size();
      // A copy, since jobs add settings of their own, and several may be running.
      Configuration configuration = new Configuration(base.configuration());
      given.job().output().settings.forEach(configuration::set);
      if (given.job().printsAs().isPresent()) {
        throw new WrongCallException(
            given.name() + " needs --out here. Only the tenon command prints rows.");
      }
      if (given.job().usesHBase()) {
        ExtraJar.HBASE.require("A job that uses HBase");
      }
      JobCall call = given.completed(configuration);
      Environment environment = new Environment(configuration, base.hbase(), base.messages());
      Path output = OutputGuard.resolve(configuration, call.job().output().out);
      Overlap.refuse(configuration, call, output);
      if (call.job().output().explain) {
        return explain(call, environment, output);
      }
      try (Publication publication =
          Publication.begin(configuration, output, base.messages()::say)) {
        try {
          return new Run(call, policy, environment, output, publication).execute();
        } catch (NotReadyException | ExpiredException e) {
          throw e;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | FSError e) {
          throw record(publication, Failures.explain(e), output);
        }
      }
    } catch (IOException | RuntimeException e) {
      throw Failures.explain(e);
    }
  }

  /** How {@code call} would run, if its output held {@code published}. This writes nothing. */
  public static Plan plan(JobCall call, Environment environment, Optional<Published> published)
      throws IOException {
    Freshness inputs = new Freshness(environment.configuration(), environment.messages()::say);
    return call.job()
        .plan(new RunContext(call, call::name, environment, inputs, published, Optional.empty()));
  }

  private RunResult explain(JobCall call, Environment environment, Path output) throws IOException {
    Configuration configuration = environment.configuration();
    Optional<Published> published = Published.find(output.getFileSystem(configuration), output);
    Plan plan = plan(call, environment, published);
    ResultLayout layout = ResultLayout.of(call.job(), plan.schema());
    StagedChecks.validate(call, layout.schema());
    plan.explain().forEach(results::println);
    if (!layout.partitions().isEmpty()) {
      results.println(
          "Last, shuffle the rows into a folder for each "
              + String.join(" and ", layout.partitions()));
    }
    results.println("Output schema:");
    results.println(SchemaFormatter.format("json/pretty", layout.schema()));
    results.flush();
    return new RunResult(RunResult.Kind.EXPLAINED, Optional.empty());
  }

  private static TenonException record(Publication publication, TenonException cause, Path output) {
    TenonException failure = cause;
    try {
      if (publication.lostLock()) {
        return new RunFailedException(
            "Another run took over "
                + Locations.show(output)
                + " after this one's heartbeat had stopped. This run published nothing.",
            cause);
      }
      Optional<Path> rejects = publication.keepRejects();
      if (rejects.isPresent() && cause instanceof RunFailedException) {
        String path = Shell.quote(Locations.show(rejects.get()));
        failure =
            new RunFailedException(
                cause.getMessage() + "\nRejected rows: tenon cat " + path, cause);
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    publication.fail(String.valueOf(failure.getMessage()));
    return failure;
  }
}
