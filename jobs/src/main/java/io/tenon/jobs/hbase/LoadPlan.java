package io.tenon.jobs.hbase;

import io.tenon.jobs.engine.Channel;
import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.engine.Stage;
import io.tenon.jobs.engine.StageResult;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.job.JobContext;
import io.tenon.jobs.job.Outcome;
import io.tenon.jobs.job.Plan;
import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.plan.RowShape;
import io.tenon.jobs.settings.Settings;
import io.tenon.jobs.shuffle.ShuffleOrder;
import io.tenon.jobs.table.ChosenStrategy;
import io.tenon.jobs.table.RowCounts;
import io.tenon.jobs.table.Table;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Sorts a table into pages, and then makes and fills its HBase table. Tasks only write files, so
 * one that is retried or orphaned cannot touch HBase, and regions can start where the files do.
 */
final class LoadPlan implements Plan {

  /** What the flags ask for. */
  record Request(RowShape shape, List<KeyColumn> key, String table, String out) {}

  private final Request request;
  private final Table input;
  private final HBaseSite site;
  private final Schema schema;
  private final Owner owner;
  private final boolean large;
  private final boolean byFiles;
  private final long regionBytes;

  LoadPlan(Request request, Table input, JobContext context) throws IOException {
    this.request = request;
    this.input = input;
    site = context.environment().hbase();
    schema = request.shape().schema();
    Configuration configuration = context.configuration();
    boolean embedded = site.holds(configuration, "", request.table()).isPresent();
    owner = Owner.of(Locations.qualify(configuration, request.out()), embedded);
    Settings settings = Settings.of(configuration::get);
    large = input.bytes() > settings.hbasePutMaxBytes();
    byFiles = large && owner.isReadableByHBase();
    regionBytes = settings.hbaseRegionBytes();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<String> explain() {
    return List.of(
        String.format(
            "Load %s into a new version of the HBase table %s, by %s",
            input.location(), request.table(), String.join(", ", keyNames())),
        "Strategy: " + strategy().name() + ", because " + strategy().reason());
  }

  @Override
  public Outcome run(Engine engine) throws IOException {
    try (Client client = Client.ofDriver(engine.configuration(), site)) {
      String instance = client.instance();
      new Sweep(client, engine, owner).run();
      Channel channel = Channel.result(schema);
      Layout layout = Layout.holding(measure(engine));
      StageResult sorted = sort(engine, layout, channel);
      List<Region> regions = sorted.notes(Region.class);
      NewTable table = new NewTable(client, TableNames.ofVersion(request.table(), engine.runId()));
      table.create(owner, large ? regions : List.of());
      boolean adopted = byFiles && adopt(table, regions, engine);
      if (!adopted) {
        table.put(engine.configuration(), sorted.table(channel), request.key(), layout);
      }
      table.seal(engine.runId());
      long largest = regions.stream().mapToLong(Region::largestKeyBytes).max().orElse(0);
      long read = sorted.rowsRead(0);
      return new Outcome(
          sorted.files(channel),
          new RowCounts(read, sorted.rows(channel), sorted.count(RowShape.FILTERED), 0, 0),
          adopted == byFiles
              ? strategy()
              : new ChosenStrategy("puts", "HBase did not take the files"),
          new Version(instance, table.name().getNameAsString(), keyNames(), layout, largest)
              .details());
    }
  }

  /** Region servers may not know the output's file system. Puts then write the same cells. */
  private static boolean adopt(NewTable table, List<Region> regions, Engine engine)
      throws IOException {
    try {
      table.adopt(regions);
      return true;
    } catch (RunFailedException e) {
      engine.messages().say("Loading with puts, which is slower. " + e.getMessage());
      return false;
    }
  }

  private long measure(Engine engine) throws IOException {
    SizeMapper mapper = new SizeMapper(request.shape(), request.key());
    return engine.run(new Stage("measure").scan(input, mapper)).count(SizeMapper.BYTES);
  }

  private StageResult sort(Engine engine, Layout layout, Channel channel) throws IOException {
    LoadMapper mapper = new LoadMapper(request.shape(), request.key(), layout, channel);
    URI folder = null;
    if (byFiles) {
      Path path = engine.scratchPath("hfiles");
      engine.files().makeFolder(path);
      folder = path.toUri();
    }
    return engine.run(
        new Stage(HBaseLoadJob.NAME)
            .scan(input, mapper)
            .reduce(
                new ShuffleOrder(null, layout.boundaries()),
                engine.reducersFor(input.bytes()),
                new LoadReducer(channel, folder, regionBytes)));
  }

  private ChosenStrategy strategy() {
    if (byFiles) {
      return new ChosenStrategy("hfiles", "the table is too large for puts");
    }
    return new ChosenStrategy(
        "puts", large ? "HBase cannot read files on this machine" : "the table is small");
  }

  private List<String> keyNames() {
    return request.key().stream()
        .map(column -> schema.getFields().get(column.position()).name())
        .toList();
  }
}
