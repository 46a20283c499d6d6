package io.tenon.jobs.operator;

import io.tenon.jobs.key.BatchKeys;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.Row;
import io.tenon.jobs.vector.Batch;
import io.tenon.jobs.vector.EncodedRows;
import io.tenon.jobs.vector.RowEncoder;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A map join: probes a hash table of the whole build side with each row of the other. A row with at
 * most one match stays where it is in its batch, which gains the build side's columns as views into
 * the table. So nothing is copied or decoded but the key.
 */
public final class HashJoin implements Operator {
  /** A batch ends early once its build rows are this large, in case something decodes them all. */
  private static final int MOST_BUILD_BYTES = 1 << 20;

  private final Side probeSide;
  private final KeyTable table;
  private final JoinOutput output;
  private final JoinSpec spec;
  private final boolean keepsMatched;
  private final boolean keepsUnmatched;
  private final BatchKeys keys;
  private final RowEncoder probeRows;
  private final EncodedRows buildRows;
  private final Chain chain;
  private final Batch out;
  private final int[] keyed = new int[Batch.CAPACITY];
  private final int[] entries = new int[Batch.CAPACITY];
  private final int[] kept = new int[Batch.CAPACITY];

  /** The values of {@code table} are the carried rows of the side other than {@code probeSide}. */
  public HashJoin(Side probeSide, KeyTable table, JoinOutput output) {
    this.probeSide = probeSide;
    this.table = table;
    this.output = output;
    spec = output.spec();
    keepsMatched = spec.type() != JoinType.LEFT_ANTI;
    keepsUnmatched = spec.type().keepsUnmatched(probeSide);
    keys = spec.side(probeSide).newKeys();
    probeRows = new RowEncoder(spec.side(probeSide).carried());
    Schema build = spec.side(probeSide.other()).carried();
    buildRows = new EncodedRows(build);
    chain = new Chain(table, new Row(build));
    out = spec.newBatch();
    if (spec.type().pairs()) {
      out.setColumns(spec.offset(probeSide.other()), buildRows.newBatch(keepsUnmatched));
    }
  }

  @Override
  public void push(Batch batch) throws IOException {
    int[] rows = batch.rows();
    table.lookUp(keys, batch, keyed, entries);
    probeRows.bind(batch);
    out.setColumns(spec.offset(probeSide), batch);
    for (int done = 0; done < batch.count(); ) {
      done = join(rows, done, batch.count());
    }
  }

  @Override
  public void finish() throws IOException {
    output.finish();
  }

  /** Joins the rows from {@code from} on, pushes one batch, and returns how far it got. */
  private int join(int[] rows, int from, int to) throws IOException {
    buildRows.reset(table.array(), rows[to - 1] + 1);
    int count = 0;
    int matched = 0;
    long bytes = 0;
    int at = from;
    for (; at < to && bytes < MOST_BUILD_BYTES; at++) {
      int row = rows[at];
      int entry = entries[row];
      if (entry == KeyTable.NONE) {
        if (keepsUnmatched) {
          buildRows.setAbsent(row);
          kept[count++] = row;
        }
      } else if (spec.hasResidual() || table.next(entry) != KeyTable.NONE) {
        output.meet(probeSide, probeRows.bytes(row), chain.from(entry));
      } else {
        matched++;
        if (keepsMatched) {
          int length = table.valueLength(entry);
          buildRows.set(row, table.valueStart(entry), length);
          bytes += length;
          kept[count++] = row;
        }
      }
    }
    output.push(out.select(kept, count), probeSide == Side.LEFT ? matched : 0);
    return at;
  }

  /** The build rows of one key. */
  private static final class Chain implements Candidates {
    private final KeyTable table;
    private final Row row;
    private int entry;

    Chain(KeyTable table, Row row) {
      this.table = table;
      this.row = row;
    }

    Chain from(int first) {
      entry = first;
      return this;
    }

    @Override
    public @Nullable Row next() {
      if (entry == KeyTable.NONE) {
        return null;
      }
      row.at(table.array(), table.valueStart(entry), table.valueLength(entry));
      entry = table.next(entry);
      return row;
    }
  }
}
