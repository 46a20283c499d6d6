package io.tenon.jobs.operator;

import io.tenon.jobs.expr.Clause;
import io.tenon.jobs.expr.Evaluator;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows for which every condition is true. Each sees only the rows that those before it
 * kept.
 */
public final class FilterOperator implements Operator {
  private final List<Evaluator> conditions;

  /** SQL tests every key of a join for null, and that needs no kernel. */
  private final int[] notNull;

  private final LongConsumer reportDropped;
  private final Operator next;
  private final int[] kept = new int[Batch.CAPACITY];
  private @Nullable Batch out;
  private long dropped;

  public FilterOperator(List<Clause> conditions, LongConsumer reportDropped, Operator next) {
    this.conditions = conditions.stream().map(Evaluator::new).toList();
    notNull = conditions.stream().mapToInt(condition -> condition.expr().notNullColumn()).toArray();
    this.reportDropped = reportDropped;
    this.next = next;
  }

  @Override
  public void push(Batch batch) throws IOException {
    Evaluator.inParts(batch, this::filter);
  }

  @Override
  public void skip(long rows) {
    dropped += rows;
  }

  @Override
  public void finish() throws IOException {
    reportDropped.accept(dropped);
    next.finish();
  }

  private void filter(Batch batch) throws IOException {
    int[] rows = batch.rows();
    int count = batch.count();
    for (int at = 0; at < conditions.size() && count > 0; at++) {
      count =
          notNull[at] >= 0
              ? batch.column(notNull[at]).retainPresent(rows, count, kept)
              : conditions.get(at).evaluate(batch, rows, count).retainTrue(rows, count, kept);
      rows = kept;
    }
    dropped += batch.count() - count;
    if (count > 0) {
      if (out == null) {
        out = new Batch(batch.width());
      }
      out.setColumns(0, batch);
      next.push(out.select(rows, count));
    }
  }
}
