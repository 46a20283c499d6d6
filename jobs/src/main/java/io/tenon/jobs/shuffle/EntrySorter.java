package io.tenon.jobs.shuffle;

import io.tenon.jobs.row.ByteSink;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts any number of records in bounded memory: what does not fit is spilled in sorted runs. */
final class EntrySorter {
  private static final int MOST_RUNS_MERGED = 64;
  private static final long MAX_ARENA = 256L << 20;

  private final EntryOrder order;
  private final Workspace workspace;
  private final ByteSink arena = new ByteSink();
  private final RadixSort index;
  private final Deque<SpillFile> runs = new ArrayDeque<>();
  private final long limit;

  EntrySorter(EntryOrder order, Workspace workspace) {
    this.order = order;
    this.workspace = workspace;
    index = new RadixSort(order);
    // Growing arrays double, and hold the old and the new one for a moment.
    limit = Math.min(MAX_ARENA, workspace.memory() / 4);
  }

  /** Adds the records in {@code batch[0..length)}. */
  void add(byte[] batch, int length) throws IOException {
    int from = arena.length();
    arena.write(batch, 0, length);
    index.add(arena.array(), from, arena.length());
    if (arena.length() + index.bytes() > limit) {
      runs.add(spill(sortArena()));
    }
  }

  /** Everything added, in order. Once that is read to its end, the sorter can be filled again. */
  EntryStream sorted() throws IOException {
    workspace.progress();
    if (runs.isEmpty()) {
      return sortArena();
    }
    runs.add(spill(sortArena()));
    while (runs.size() > MOST_RUNS_MERGED) {
      runs.add(spill(merge(MOST_RUNS_MERGED)));
    }
    return merge(runs.size());
  }

  private EntryStream sortArena() {
    arena.clear(); // The bytes stay until the next add.
    return index.drain(arena.array());
  }

  private SpillFile spill(EntryStream entries) throws IOException {
    SpillFile run = new SpillFile(workspace);
    for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
      run.append(entry.array, entry.start, entry.end() - entry.start);
    }
    run.rest();
    return run;
  }

  private EntryStream merge(int count) throws IOException {
    PriorityQueue<Run> heads = new PriorityQueue<>((a, b) -> order.compare(a.head, b.head));
    for (int i = 0; i < count; i++) {
      Run run = new Run(runs.remove());
      if (run.advance()) {
        heads.add(run);
      }
    }
    return new EntryStream() {
      private @Nullable Run last;

      @Override
      public @Nullable Entry next() throws IOException {
        if (last != null && last.advance()) {
          heads.add(last);
        }
        last = heads.poll();
        return last == null ? null : last.head;
      }
    };
  }

  /** One sorted run being merged. It is deleted as soon as it has been read. */
  private static final class Run {
    final Entry head = new Entry();
    private final SpillFile file;

    Run(SpillFile file) throws IOException {
      this.file = file;
      file.rewind();
    }

    boolean advance() throws IOException {
      if (!file.next()) {
        file.close();
        return false;
      }
      head.at(file.array(), file.start());
      return true;
    }
  }
}
