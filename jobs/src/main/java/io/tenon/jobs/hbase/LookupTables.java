package io.tenon.jobs.hbase;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Table;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** Tells a join which right sides lie in HBase, and opens those that Tenon loaded. */
public final class LookupTables {
  static final String OUTSIDE = "hbase:";

  private LookupTables() {}

  /** Whether {@code path} is {@code hbase:TABLE}, which {@link OutsideTableOptions} opens. */
  public static boolean isOutside(String path) {
    return path.startsWith(OUTSIDE);
  }

  /** Whether this is exactly one folder that {@code hbase-load} published. */
  public static boolean isLoad(Table table) {
    Manifest manifest = table.manifest();
    return manifest != null && manifest.job().equals(HBaseLoadJob.NAME);
  }

  /**
   * Whether {@code table} is a load that can be looked up here by the columns at these positions,
   * in any order. If not, its folder has the same rows.
   */
  public static boolean canServe(Table table, List<Integer> rightColumns, long taskMemory) {
    return isLoad(table)
        && ExtraJar.HBASE.location().isPresent()
        && sorted(keyPositions(table)).equals(sorted(rightColumns))
        && version(table).largestKeyBytes() <= Lookups.mostBytesPerKey(taskMemory);
  }

  /** Lookups in a load by the columns at these positions, given in the order of {@code --on}. */
  public static LookupTable ofLoad(Table load, List<Integer> rightColumns) {
    if (!isLoad(load)) {
      throw WrongCallException.ofFlag(
          "--strategy",
          " hbase: "
              + load.location()
              + " is neither a folder that hbase-load published nor hbase:TABLE. Load it first, or"
              + " use another strategy.");
    }
    return new LoadedTable(
        load.location(),
        load.schema(),
        version(load),
        keyOrder(load.location(), load.schema(), keyPositions(load), rightColumns));
  }

  /** For each column of a row key, its place among {@code rightColumns}, which must be the same. */
  static List<Integer> keyOrder(
      String location, Schema schema, List<Integer> key, List<Integer> rightColumns) {
    if (!sorted(key).equals(sorted(rightColumns))) {
      throw new WrongCallException(
          String.format(
              "--on: the HBase row key of %s is (%s), so it cannot be looked up by (%s). Join on"
                  + " its whole key and nothing else.",
              location, names(schema, key), names(schema, rightColumns)));
    }
    return key.stream().map(rightColumns::indexOf).toList();
  }

  private static Version version(Table load) {
    return Version.of(requireNonNull(load.manifest()));
  }

  private static List<Integer> keyPositions(Table load) {
    return version(load).key().stream()
        .map(name -> Schemas.column(load.schema(), name, "--right").pos())
        .toList();
  }

  private static List<Integer> sorted(List<Integer> positions) {
    return positions.stream().sorted().toList();
  }

  private static String names(Schema schema, List<Integer> positions) {
    return positions.stream().map(Schemas.names(schema)::get).collect(Collectors.joining(", "));
  }
}
