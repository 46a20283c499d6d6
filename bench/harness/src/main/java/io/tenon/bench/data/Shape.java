package io.tenon.bench.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the keys and rows of a data set look like. */
public enum Shape {
  BASE,
  TEXT,
  NULLABLE,
  ZIPF,
  WIDE;

  private static final int REGIONS = 8;

  /** The names of a key's columns: {@code user_} gives the fact table's, and "" a dimension's. */
  public List<String> keyNames(String prefix) {
    return key(prefix, true).stream().map(Column::name).toList();
  }

  /** The columns of a key, whose value in row N is the Nth key. */
  List<Column> key(String prefix, boolean asLong) {
    String id = prefix + "id";
    if (this == TEXT) {
      // A shared start, as real identifiers have, so that the first bytes settle no comparison.
      return List.of(Column.ofText(id, key -> "account-" + (1_000_000_000L + key * 37)));
    }
    if (this == NULLABLE) {
      return List.of(
          Column.ofText(prefix + "region", key -> "region-" + key % REGIONS),
          Column.ofLong(id, key -> key / REGIONS));
    }
    return List.of(asLong ? Column.ofLong(id, key -> key) : Column.ofInt(id, key -> key));
  }

  /** The fact table's reference to one of {@code keys} keys. */
  List<Column> foreignKey(String prefix, boolean asLong, long keys) {
    return key(prefix, asLong).stream()
        .map(column -> column.at(row -> draw(Mixer.random(prefix, row), keys)))
        .map(column -> this == NULLABLE ? column.nullIn(2) : column)
        .toList();
  }

  /** The 43 columns that a wide fact row has beside the usual seven. */
  List<Column> moreColumns() {
    List<Column> columns = new ArrayList<>();
    for (int n = 0; this == WIDE && n < 43; n++) {
      String name = "c" + n;
      columns.add(
          switch (n % 10) {
            case 0, 5 -> Column.below(name, 100_000);
            case 1, 6 -> Column.label(name, "value-", 1000);
            case 2 -> Column.amount(name);
            case 3 -> Column.below(name, 100).nullIn(30);
            case 4 -> Column.oneOf(name, "red", "green", "blue").nullIn(50);
            case 7 -> Column.label(name, "tag-", 50).inArrays();
            case 8 -> nested(name);
            default -> Column.ofLong(name, row -> Mixer.random(name, row) % 1_000_000_000_000L);
          });
    }
    return columns;
  }

  private static Column nested(String name) {
    Column place =
        Column.record(name + "_place", List.of(Column.amount("x"), Column.below("floor", 40)));
    return Column.record(
        name, List.of(Column.label(name + "_kind", "kind-", 20), place.nullIn(20)));
  }

  /** Under Zipf's law the chance of key K is close to proportional to 1 / (K + 1). */
  private long draw(long random, long keys) {
    return this == ZIPF
        ? (long) StrictMath.pow(keys + 1.0, (double) (random >>> 10) * 0x1p-53) - 1
        : random % keys;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
