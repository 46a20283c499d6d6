package io.tenon.jobs.sql;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.hbase.LookupTable;
import io.tenon.jobs.hbase.LookupTables;
import io.tenon.jobs.job.Failures;
import io.tenon.jobs.job.JobContext;
import io.tenon.jobs.plan.PlanNode;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Looks rows up in a table that {@code hbase-load} published, where a join is on its whole key. */
record HBaseLookups(JobContext context) implements Catalog.Lookups {
  @Override
  public Optional<PlanNode> of(String input, List<Integer> key) {
    try {
      Table table = context.table(input);
      if (!LookupTables.canServe(
          table, key, Engine.taskMemory(context.configuration(), table.bytes()))) {
        return Optional.empty();
      }
      LookupTable lookups = LookupTables.ofLoad(table, key);
      return Optional.of(
          new PlanNode.Lookup(
              lookups,
              "the table is in HBase",
              configuration -> lookups.prepare(configuration, context.environment().hbase())));
    } catch (IOException e) {
      throw Failures.explain(e);
    }
  }
}
