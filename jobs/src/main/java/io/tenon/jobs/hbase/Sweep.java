package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.publish.OutputState;
import io.tenon.jobs.publish.Settings;
import io.tenon.jobs.table.Manifest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;

/**
 * Drops the versions that no join can be reading: those of an output whose lock this run holds, and
 * the replaced ones of outputs beside it, since a day that was rerun may never be loaded again.
 */
final class Sweep {
  private record Stored(TableName name, Owner owner, Instant created) {}

  private final Client client;
  private final Engine engine;
  private final Owner self;
  private final Duration grace;

  Sweep(Client client, Engine engine, Owner self) {
    this.client = client;
    this.engine = engine;
    this.self = self;
    grace = Settings.grace(engine.configuration());
  }

  /** A failure here leaves tables for the next load, and does not fail this one. */
  void run() {
    try {
      Map<Owner, List<Stored>> outputs = list();
      // Holding the lock after the listing shows that no listed table is a successor's.
      if (!engine.files().fileSystem().exists(engine.staging())) {
        return;
      }
      for (Map.Entry<Owner, List<Stored>> output : outputs.entrySet()) {
        if (output.getKey().equals(self) || output.getValue().size() > 1) {
          sweep(output.getKey(), output.getValue());
        }
      }
    } catch (IOException | TenonException e) {
      engine.messages().say("Old HBase versions are left for the next load. " + e.getMessage());
    }
  }

  /** Takes one output's versions, oldest first. */
  private void sweep(Owner owner, List<Stored> versions) throws IOException {
    Configuration configuration = engine.configuration();
    String out = owner.output().toString();
    // The published version is read first, so that one which is replaced meanwhile is seen as kept.
    Optional<String> current =
        OutputState.read(configuration, out)
            .published()
            .flatMap(published -> Version.tableOf(published.manifest()));
    Set<String> needed = new HashSet<>(current.stream().toList());
    for (Manifest kept : OutputState.keptVersions(configuration, out)) {
      Version.tableOf(kept).ifPresent(needed::add);
    }
    List<String> names = versions.stream().map(stored -> stored.name().getNameAsString()).toList();
    int published = current.map(names::indexOf).orElse(-1);
    for (int i = 0; i < versions.size(); i++) {
      boolean uncommitted = published >= 0 && i > published;
      // A folder may have been deleted under a running join, so these also get the grace period.
      boolean expired =
          grace.isZero()
              || (i + 1 < versions.size()
                  && versions.get(i + 1).created().plus(grace).isBefore(Instant.now()));
      boolean unused = owner.equals(self) ? uncommitted || expired : i < published && expired;
      if (unused && !needed.contains(names.get(i))) {
        drop(versions.get(i).name());
      }
    }
  }

  private Map<Owner, List<Stored>> list() throws IOException {
    List<TableDescriptor> tables =
        client.call(
            "list HBase's tables",
            hbase -> {
              try (Admin admin = hbase.getAdmin()) {
                return admin.listTableDescriptors(TableNames.VERSIONS);
              }
            });
    return tables.stream()
        .flatMap(table -> stored(table).stream())
        .filter(stored -> stored.owner().isBeside(self))
        .sorted(Comparator.comparing(Stored::created))
        .collect(Collectors.groupingBy(Stored::owner, LinkedHashMap::new, Collectors.toList()));
  }

  private static Optional<Stored> stored(TableDescriptor table) {
    return Optional.ofNullable(table.getValue(NewTable.CREATED))
        .filter(millis -> millis.matches("\\d{1,15}"))
        .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
        .flatMap(made -> Owner.of(table).map(by -> new Stored(table.getTableName(), by, made)));
  }

  private void drop(TableName table) throws IOException {
    client.callPatiently(
        "drop the HBase table " + table,
        hbase -> {
          try (Admin admin = hbase.getAdmin()) {
            if (!admin.isTableDisabled(table)) {
              admin.disableTable(table);
            }
            admin.deleteTable(table);
            return table;
          }
        });
  }
}
