package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.GroupReducer;
import io.tenon.jobs.engine.Task;
import io.tenon.jobs.row.RowWriter;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.shuffle.SortedRecords;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes sorted rows to the published table, cuts them into regions, and notes each {@link Region}.
 *
 * @param folder where each region's HFile goes, or null if the load is by puts
 */
record LoadReducer(Channel channel, @Nullable URI folder, long regionBytes)
    implements GroupReducer, ExtraJar.User {
  @Override
  public void reduce(SortedRecords records, Task task) throws IOException {
    boolean more = records.next();
    while (more) {
      more = writeRegion(records, task);
    }
  }

  /** Starts at the current record, and tells whether it stopped at that of another region. */
  private boolean writeRegion(SortedRecords records, Task task) throws IOException {
    String firstKey = HexFormat.of().formatHex(Layout.startOf(page(records)));
    // A name of its own keeps a retried attempt away from the file of a committed one.
    Path path =
        folder == null
            ? null
            : new Path(new Path(folder), UUID.randomUUID().toString().replace("-", ""));
    RowWriter published = task.writer(channel);
    long total = 0;
    long largest = 0;
    boolean more = true;
    try (RegionFile file = path == null ? null : new RegionFile(task.configuration(), path)) {
      PageWriter pages = new PageWriter(file == null ? (rowKey, value) -> {} : file);
      int page;
      do {
        page = page(records);
        byte[] key = key(records);
        pages.startKey(key);
        long bytes = 0;
        do {
          published.write(records.array(), records.valueStart(), records.valueLength());
          pages.add(records.array(), records.valueStart(), records.valueLength());
          bytes += records.valueLength();
          more = records.next();
        } while (more && !records.startsGroup());
        largest = Math.max(largest, bytes);
        total += key.length + bytes;
      } while (more && (total < regionBytes || page(records) == page));
      pages.endPage();
    }
    task.note(new Region(firstKey, path == null ? null : path.toUri(), largest));
    return more;
  }

  private static int page(SortedRecords records) {
    return Layout.pageOf(records.array(), records.keyStart());
  }

  private static byte[] key(SortedRecords records) {
    return Arrays.copyOfRange(
        records.array(), records.keyStart(), records.keyStart() + records.keyLength());
  }

  @Override
  public ExtraJar extraJar() {
    return ExtraJar.HBASE;
  }
}
