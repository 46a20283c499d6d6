package io.tenon.cli.hbase;

import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.testing.TestJobs;
import io.tenon.jobs.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;

/** Loads and joins the tables of one test. The key is {@code k} unless the flags name another. */
final class Loads {
  final TestJobs jobs;
  final Path joined;

  private final Path folder;
  private final String name = "t" + UUID.randomUUID().toString().substring(0, 8);
  private int tables;

  Loads(Path folder) {
    this(folder, SharedHBase.SERVER);
  }

  Loads(Path folder, HBaseSite site) {
    this.folder = folder;
    jobs = new TestJobs(site);
    joined = folder.resolve("joined");
  }

  static String tableOf(Manifest load) {
    return load.details().get("hbase.table");
  }

  /** The keys from 0, each with its name. */
  static TestTable numbered(int rows) {
    return TestTable.of(
        "k int, name string",
        IntStream.range(0, rows).boxed().flatMap(k -> Stream.<Object>of(k, "n" + k)).toArray());
  }

  Path write(TestTable table) throws IOException {
    return table.write(folder.resolve("table" + tables++));
  }

  /** Loads into a new folder. */
  Path load(TestTable table, Object... flags) throws IOException {
    Path out = folder.resolve("load" + tables);
    load(write(table), out, flags);
    return out;
  }

  Manifest load(Path in, Path out, Object... flags) {
    return jobs.run(
        List.of("hbase-load", "--in", in, "--out", out),
        unlessGiven("--table", name, flags),
        unlessGiven("--key", "k", flags),
        List.of(flags));
  }

  /** The rows of a join under the hbase strategy, which replaces {@link #joined}. */
  List<String> join(TestTable left, Object right, String type, Object... flags) throws IOException {
    jobs.run(
        List.of("join", "--left", write(left), "--right", right, "--type", type, "--out", joined),
        unlessGiven("--strategy", "hbase", flags),
        unlessGiven("--on", "k", flags),
        List.of(flags));
    return TestTable.read(joined).lines();
  }

  /** The HBase tables that these loads have made and not dropped. */
  List<String> versions() throws IOException {
    return SharedHBase.SERVER.use(
        hbase ->
            Stream.of(hbase.getAdmin().listTableNames(Pattern.compile(name + "_.*")))
                .map(TableName::getNameAsString)
                .toList());
  }

  private static List<String> unlessGiven(String flag, String value, Object... flags) {
    return List.of(flags).contains(flag) ? List.of() : List.of(flag, value);
  }
}
