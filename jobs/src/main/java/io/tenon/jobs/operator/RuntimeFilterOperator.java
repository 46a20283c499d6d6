package io.tenon.jobs.operator;

import io.tenon.jobs.key.RuntimeFilter;
import io.tenon.jobs.vector.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Drops rows that a later join would drop, since its other side lacks their key. */
public final class RuntimeFilterOperator implements Operator {
  private final int column;
  private final RuntimeFilter filter;
  private final Operator next;
  private final int[] kept = new int[Batch.CAPACITY];
  private @Nullable Batch out;

  public RuntimeFilterOperator(int column, RuntimeFilter filter, Operator next) {
    this.column = column;
    this.filter = filter;
    this.next = next;
  }

  @Override
  public void push(Batch batch) throws IOException {
    int count = filter.retain(batch.column(column), batch.rows(), batch.count(), kept);
    if (count > 0) {
      if (out == null) {
        out = new Batch(batch.width());
      }
      out.setColumns(0, batch);
      next.push(out.select(kept, count));
    }
  }

  @Override
  public void finish() throws IOException {
    next.finish();
  }
}
