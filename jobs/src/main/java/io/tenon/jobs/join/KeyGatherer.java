package io.tenon.jobs.join;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.RowMapper;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.engine.TableSample;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.key.KeyHash;
import io.tenon.jobs.key.KeyTable;
import io.tenon.jobs.row.ByteCursor;
import io.tenon.jobs.row.ByteSink;
import io.tenon.jobs.row.RowConsumer;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one side's keys for a semi-join: exactly while they fit, and in a Bloom filter beyond.
 */
final class KeyGatherer {
  private static final int MOST_BLOOM_BYTES = 128 << 20;
  private static final Schema KEYS =
      SchemaBuilder.record("Key").fields().requiredBytes("key").endRecord();

  private final long limit;
  private KeyTable exact = new KeyTable();
  private byte[] words = new byte[0];
  private @Nullable BloomFilter bloom;

  KeyGatherer(long limit) {
    this.limit = limit;
  }

  /** Reads the side in the driver. */
  KeyGatherer read(Configuration configuration, SideSpec side, Table table) throws IOException {
    SideReader reader = new SideReader(side);
    TableScan.forEach(
        configuration,
        table,
        row -> {
          if (reader.passes(row) && reader.encodeKey(row)) {
            add(reader.key.array(), 0, reader.key.length());
          }
        });
    return this;
  }

  /** Has a stage read a side too large for one process, and reads only the keys that it finds. */
  KeyGatherer extract(Engine engine, SideSpec side, Table table) throws IOException {
    Channel keys = Channel.between("keys", KEYS);
    StageResult result = engine.run(new Stage("join keys").read(table, new KeyMapper(side, keys)));
    TableScan.forEach(
        engine.configuration(),
        result.table(keys),
        row -> {
          ByteCursor key = row.cursor(0);
          int length = key.readInt();
          add(key.array(), key.position(), length);
        });
    return this;
  }

  /** About what share of the other side's rows has one of these keys, from a sample. */
  double shareOf(Configuration configuration, SideSpec other, Table table) throws IOException {
    SideReader reader = new SideReader(other);
    ByteSink key = reader.key;
    List<Boolean> sample = new ArrayList<>();
    TableSample.forEach(
        configuration,
        table,
        row -> {
          if (reader.passes(row) && reader.encodeKey(row)) {
            sample.add(
                bloom != null
                    ? bloom.mayHave(key, KeyHash.of(key))
                    : exact.find(key.array(), 0, key.length()) >= 0);
          }
        });
    return Collections.frequency(sample, true) / (double) Math.max(1, sample.size());
  }

  /** The keys as a file for the cache. This gatherer is empty afterwards. */
  CacheFile drain() {
    CacheFile file = bloom != null ? new CacheFile(words) : new CacheFile();
    ByteSink key = new ByteSink();
    ByteSink noRow = new ByteSink();
    for (int number = 0; number < exact.size(); number++) {
      key.clear();
      key.write(exact.array(), exact.start(number), exact.start(number + 1) - exact.start(number));
      file.add(key, noRow);
    }
    exact = new KeyTable();
    words = new byte[0];
    bloom = null;
    return file;
  }

  private void add(byte[] key, int start, int length) {
    if (bloom != null) {
      bloom.add(key, start, length);
      return;
    }
    exact.add(key, start, length);
    if (exact.bytes() > limit / 2) {
      words =
          new byte
              [(int) Math.max(1, Math.min(MOST_BLOOM_BYTES, limit / 4) / Long.BYTES) * Long.BYTES];
      bloom = new BloomFilter(words);
      for (int number = 0; number < exact.size(); number++) {
        bloom.add(
            exact.array(), exact.start(number), exact.start(number + 1) - exact.start(number));
      }
      exact = new KeyTable();
    }
  }

  /** Writes the keys of its rows, leaving out the repeats that it can remember. */
  private record KeyMapper(SideSpec side, Channel keys) implements RowMapper {
    @Override
    public RowConsumer open(Task task) {
      SideReader reader = new SideReader(side);
      RowWriter out = task.writer(keys);
      KeyTable seen = new KeyTable();
      ByteSink key = reader.key;
      return row -> {
        if (reader.passes(row)
            && reader.encodeKey(row)
            && seen.find(key.array(), 0, key.length()) < 0) {
          if (seen.bytes() < task.memory() / 4) {
            seen.add(key.array(), 0, key.length());
          }
          out.buffer().writeSized(key.array(), 0, key.length());
          out.endRow();
        }
      };
    }
  }
}
