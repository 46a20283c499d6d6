package io.tenon.jobs.plan;

import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.expr.Evaluator;
import io.tenon.jobs.expr.Expr;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.operator.JoinSpec;
import io.tenon.jobs.operator.Operator;
import io.tenon.jobs.operator.ProjectOperator;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.row.ValueType;
import io.tenon.jobs.table.Partition;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.ConstantVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * Leaves out the partitions of one side of a join whose keys the other side, a small one, lacks.
 */
final class JoinPruning {
  /** The driver reads a side this small in any case, and a larger one if it may spare much more. */
  private static final long SMALL_BYTES = 16L << 20;

  private static final long MOST_BYTES = 512L << 20;

  private final JoinSpec.Input large;
  private final Schema table;
  private final List<Integer> usable = new ArrayList<>();
  private final Map<Integer, Evaluator> values = new HashMap<>();
  private final Set<Integer> partitionColumns = new HashSet<>();

  private JoinPruning(JoinSpec.Input large, Fragment rows) {
    this.large = large;
    table = rows.table().schema();
    for (int i = 0; i < large.key().size(); i++) {
      Schema.Field column = large.schema().getFields().get(large.key().get(i).position());
      Optional<Clause> origin =
          origin(Clause.of(column), rows.sources().get(0).steps())
              .filter(clause -> isOfPartitions(clause, rows.table()));
      if (origin.isPresent()) {
        usable.add(i);
        values.put(column.pos(), new Evaluator(origin.get(), column.schema()));
        partitionColumns.addAll(origin.get().expr().columns().keySet());
      }
    }
  }

  /** Prunes the {@code rows} of one side, if the join drops those that have no match. */
  static void apply(
      Configuration configuration, JoinSpec spec, Side side, Fragment rows, Fragment other)
      throws IOException {
    if (spec.type().keepsUnmatched(side)
        || (side == Side.LEFT && spec.countsMatches())
        || rows.isShuffled()
        || rows.sources().size() > 1
        || !rows.table().isPartitioned()
        || !other.isLocal()
        || !other.isRepeatable()
        || other.bytes() > Math.max(SMALL_BYTES, Math.min(MOST_BYTES, rows.bytes() / 4))) {
      return;
    }
    JoinPruning pruning = new JoinPruning(spec.side(side), rows);
    if (!pruning.usable.isEmpty()) {
      pruning.prune(configuration, rows, spec.side(side.other()), other);
    }
  }

  private void prune(
      Configuration configuration, Fragment rows, JoinSpec.Input small, Fragment other)
      throws IOException {
    KeyTable keys = new KeyTable();
    Map<Partition, Integer> numbers = new HashMap<>();
    for (Partition partition :
        rows.table().files().stream().map(TableFile::partition).distinct().toList()) {
      try {
        narrowed(large)
            .keys((key, start, length) -> numbers.put(partition, keys.add(key, start, length)))
            .push(keyOf(partition));
      } catch (TenonException leftToTheTasks) {
        return;
      }
    }
    Set<Integer> matched = new HashSet<>();
    Operator match =
        narrowed(small)
            .keys(
                (key, start, length) -> {
                  if (keys.find(key, start, length) >= 0) {
                    matched.add(keys.add(key, start, length));
                  }
                });
    other.runInDriver(configuration, () -> matched.size() < keys.size(), match, filtered -> {});
    rows.keep(partition -> matched.contains(numbers.get(partition)));
  }

  private JoinSpec.Input narrowed(JoinSpec.Input side) {
    return new JoinSpec.Input(
        side.schema(), usable.stream().map(side.key()::get).toList(), side.carried());
  }

  private Batch keyOf(Partition partition) {
    Batch folders = new Batch(table.getFields().size()).selectFirst(1);
    for (int position : partitionColumns) {
      Schema.Field column = table.getFields().get(position);
      folders.setColumn(
          position, new ConstantVector(ValueType.of(column.schema()), partition.value(column)));
    }
    Batch key = new Batch(large.schema().getFields().size()).selectFirst(1);
    values.forEach((position, value) -> key.setColumn(position, value.evaluate(folders)));
    return key;
  }

  private static boolean isOfPartitions(Clause clause, Table table) {
    Set<Integer> read = clause.expr().columns().keySet();
    return !read.isEmpty()
        && clause.expr().isDeterministic()
        && read.stream()
            .map(table.schema().getFields()::get)
            .allMatch(
                column -> table.files().stream().allMatch(file -> file.partition().has(column)));
  }

  /**
   * A value after these steps as an expression over their table, if they only pass on what it
   * reads.
   */
  private static Optional<Clause> origin(Clause value, List<Step> steps) {
    Clause origin = value;
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step instanceof Step.Project project && origin.expr() instanceof Expr.Column column) {
        Optional<Clause> computed =
            project.spec().computed().stream()
                .filter(each -> each.position() == column.position())
                .map(ProjectOperator.Computed::clause)
                .findFirst();
        if (computed.isPresent()) {
          origin = computed.get();
          continue;
        }
      }
      origin = origin.with(origin.expr().movingColumns(column -> before(step, column)));
      if (origin.expr().columns().containsKey(-1)) {
        return Optional.empty();
      }
    }
    return Optional.of(origin);
  }

  /** Where a column lay before a step that passes it on, or -1. */
  private static int before(Step step, int column) {
    if (step instanceof Step.Project project) {
      return project.spec().copied().getOrDefault(column, -1);
    }
    if (step instanceof Step.Probe probe) {
      int leftWidth = probe.spec().left().schema().getFields().size();
      return (column < leftWidth) != (probe.side() == Side.LEFT)
          ? -1
          : column < leftWidth ? column : column - leftWidth;
    }
    return step instanceof Step.Filter || step instanceof Step.KeepKeys ? column : -1;
  }
}
