package io.tenon.bench.contender;

import io.tenon.bench.answer.Checksum;
import io.tenon.bench.measure.Usage;
import java.io.IOException;
import java.util.List;

/** A contender with a job to do, in one process or more. */
public record Entrant(String name, Attempt attempt) {
  /** One round's work. It fails if a process does, or if a result is wrong. */
  public interface Attempt {
    List<Result> run() throws IOException, InterruptedException;
  }

  /** A line of the table. */
  public record Result(String contender, Usage usage, Checksum checksum) {
    public static Result checked(String contender, Usage usage, Checksum found, Checksum answer)
        throws IOException {
      if (!found.equals(answer)) {
        throw new IOException("the result has " + found + ", and should have " + answer);
      }
      return new Result(contender, usage, found);
    }
  }

  /** Leaves a query's result in {@link Site#out}. */
  public interface Command {
    Usage run() throws IOException, InterruptedException;
  }

  public static Entrant of(String name, Site site, Query query, Command command)
      throws IOException {
    Checksum answer = query.answer();
    return new Entrant(
        name,
        () -> {
          Usage usage = command.run();
          return List.of(Result.checked(name, usage, query.checksum(site.out()), answer));
        });
  }
}
