package io.tenon.bench;

import io.tenon.bench.Options.Contender;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Join;
import io.tenon.bench.contender.JoinInSql;
import io.tenon.bench.contender.Local;
import io.tenon.bench.contender.Query;
import io.tenon.bench.contender.Site;
import io.tenon.bench.data.DataSet;
import io.tenon.bench.data.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The parts that run the four jobs on the local runner. */
record FourJobs(Races races) {
  static final long TINY_ROWS = 1000;

  /** A wide row is about six times the size of a usual one. */
  private static final int ROWS_PER_WIDE_ROW = 5;

  void base() throws IOException, InterruptedException {
    long rows = races.options().rows();
    races.begin("Base: %,d rows".formatted(rows), 3);
    run(races.baseData(rows), EnumSet.allOf(Contender.class));
  }

  void shapes() throws IOException, InterruptedException {
    for (Shape shape : races.options().shapes) {
      long rows = races.options().shapeRows() / (shape == Shape.WIDE ? ROWS_PER_WIDE_ROW : 1);
      races.begin("Shape %s: %,d rows".formatted(shape, rows), 1);
      run(
          new DataSet(races.site().data(), shape, rows),
          EnumSet.range(Contender.TENON, Contender.SPARK));
    }
  }

  void small() throws IOException, InterruptedException {
    races.begin("Small: %,d rows".formatted(TINY_ROWS), 3);
    run(races.baseData(TINY_ROWS), EnumSet.of(Contender.TENON, Contender.TEXTBOOK));
    if (races.wants(Contender.TENON) && !races.options().prepare) {
      smallInSql();
    }
  }

  private void smallInSql() throws IOException, InterruptedException {
    Local local = new Local(races.site());
    races.begin("Small: %,d rows, as flags and as SQL".formatted(TINY_ROWS), 3);
    for (Job job : races.wanted(List.of(Job.MAP_JOIN, Job.REDUCE_JOIN))) {
      Join flags = (Join) job.on(races.baseData(TINY_ROWS));
      JoinInSql sql = new JoinInSql(flags);
      races.archiveClasses(races.site(), sql);
      races.run(
          job.toString(),
          flags.inputs(),
          List.of(local.tenon("Tenon, flags", flags), local.tenon("Tenon, SQL", sql)));
    }
  }

  void scale() throws IOException, InterruptedException {
    long rows = races.options().rows();
    String heap = races.site().heap().orElse("4g");
    Local local = new Local(races.site().withHeap(heap));
    races.begin("Scale: %,d and %,d rows in a heap of %s".formatted(rows, 10 * rows, heap), 1);
    for (Job job : races.wanted(Job.FOUR)) {
      Query usual = job.on(races.baseData(rows));
      Query tenfold = job.on(races.baseData(10 * rows));
      List<Path> inputs = new ArrayList<>(tenfold.inputs());
      inputs.addAll(usual.inputs());
      races.run(
          job.toString(),
          inputs,
          List.of(local.tenon("Tenon", usual), local.tenon("Tenon, ten times the rows", tenfold)));
    }
  }

  private void run(DataSet data, Set<Contender> field) throws IOException, InterruptedException {
    field.retainAll(races.options().contenders);
    Site site = races.site();
    Local local = new Local(site);
    for (Job job : races.wanted(Job.FOUR)) {
      Query.InTextbook query = job.on(data);
      List<Entrant> entrants = new ArrayList<>();
      if (field.contains(Contender.TENON)) {
        entrants.add(local.tenon("Tenon", query));
      }
      if (field.contains(Contender.TEXTBOOK)) {
        List<String> arguments = query.textbook(Path::toString);
        entrants.add(
            Entrant.of("Textbook", site, query, () -> local.runTextbook(List.of(), arguments)));
      }
      entrants.addAll(races.spark(field, query));
      races.run(job.toString(), query.inputs(), entrants);
    }
  }
}
