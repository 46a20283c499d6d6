package io.tenon.jobs.job;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.publish.OutputGuard;
import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.table.Limits;
import io.tenon.jobs.table.Published;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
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
    return run(call, environment, new RunTerms(call.name(), Map.of(), difference -> false));
  }

  /** As {@link #run(JobCall, Environment)}, on a pipeline's terms. */
  public RunResult run(JobCall call, Environment base, RunTerms terms) {
    try {
      // A configuration that has not been read yet would parse its XML again in every copy.
      base.configuration().size();
      // A copy, since jobs add settings of their own, and several may be running.
      Configuration configuration = new Configuration(base.configuration());
      call.job().output().settings.forEach(configuration::set);
      Environment environment = new Environment(configuration, base.hbase(), base.messages());
      Path output = OutputGuard.resolve(configuration, call.job().output().out);
      Overlap.refuse(configuration, call, output);
      if (call.job().output().explain) {
        return explain(call, environment, output);
      }
      try (Publication publication =
          Publication.begin(configuration, output, base.messages()::say)) {
        try {
          return new Run(call, terms, environment, output, publication).execute();
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | FSError e) {
          throw record(publication, Failures.explain(e), output);
        }
      }
    } catch (IOException | RuntimeException e) {
      throw Failures.explain(e);
    }
  }

  private RunResult explain(JobCall call, Environment environment, Path output) throws IOException {
    Configuration configuration = environment.configuration();
    Optional<Published> published = Published.find(output.getFileSystem(configuration), output);
    Freshness inputs = new Freshness(configuration, environment.messages()::say);
    Plan plan =
        call.job().plan(new RunContext(call, environment, inputs, published, Optional.empty()));
    Limits.requireWritable(plan.schema());
    StagedChecks.validate(call, plan.schema());
    plan.explain().forEach(results::println);
    results.println("Output schema:");
    results.println(SchemaFormatter.format("json/pretty", plan.schema()));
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
        String path = Locations.showQuoted(rejects.get());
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
