package io.tenon.jobs.job;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.table.Published;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.TableFile;
import io.tenon.jobs.table.Tables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** The view that a planning job has of its run. Each input is listed once, and opened once. */
final class RunContext implements JobContext {
  private final JobCall call;
  private final Environment environment;
  private final Freshness inputs;
  private final Optional<Published> published;
  private final Optional<Engine> engine;
  private final Map<String, Table> tables = new HashMap<>();

  RunContext(
      JobCall call,
      Environment environment,
      Freshness inputs,
      Optional<Published> published,
      Optional<Engine> engine) {
    this.call = call;
    this.environment = environment;
    this.inputs = inputs;
    this.published = published;
    this.engine = engine;
  }

  @Override
  public Environment environment() {
    return environment;
  }

  @Override
  public Configuration configuration() {
    return environment.configuration();
  }

  @Override
  public Schema of(String flag) throws IOException {
    InputVersion version = version(flag);
    return version.input().form() == Input.Form.SCHEMA ? version.schema() : table(flag).schema();
  }

  @Override
  public Table table(String flag) throws IOException {
    Table table = tables.get(flag);
    if (table == null) {
      table = open(version(flag));
      tables.put(flag, table);
    }
    return table;
  }

  @Override
  public List<TableFile> files(String flag) throws IOException {
    return version(flag).listing().orElseThrow().requireFiles().loose();
  }

  @Override
  public Optional<Table> published() {
    return published.map(Published::table);
  }

  @Override
  public Optional<Engine> engine() {
    return engine;
  }

  private InputVersion version(String flag) throws IOException {
    JobInput input =
        call.input(flag).orElseThrow(() -> new WrongCallException("--" + flag + " is needed"));
    return inputs.version(input);
  }

  private Table open(InputVersion version) throws IOException {
    JobInput input = version.input();
    if (version.listing().isPresent()) {
      return Tables.open(configuration(), version.listing().get(), environment.messages()::say);
    }
    Schema empty = input.empty();
    if (empty == null) {
      throw new WrongCallException(
          "--" + input.flag() + " must name Avro files here, and not " + input.path());
    }
    return new Table(input.path(), empty, List.of(), null);
  }
}
