package io.tenon.cli.cluster;

import io.tenon.compiler.oozie.Alarm;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.WorkflowJob;

/**
 * Finds a pipeline's jobs in Oozie, whoever's tool submitted them. They are those of this user that
 * have the pipeline's name and write to its warehouse.
 */
public final class PipelineJobs {
  private static final String LIVE_WORKFLOW = "status=PREP;status=RUNNING;status=SUSPENDED";
  private static final String LIVE_COORDINATOR =
      LIVE_WORKFLOW
          + ";status=RUNNINGWITHERROR;status=SUSPENDEDWITHERROR;status=PREPSUSPENDED"
          + ";status=PAUSED;status=PAUSEDWITHERROR;status=PREPPAUSED";

  private static final List<String> SCHEDULED =
      Stream.of(Grain.values()).map(Grain::adjective).toList();

  private final ClusterPipeline target;
  private final Oozie oozie;
  private final String name;

  public PipelineJobs(ClusterPipeline target) throws IOException {
    this.target = target;
    oozie = target.oozie();
    name = target.pipeline().name();
  }

  /**
   * The scheduled coordinators that have not ended, newest first. They may be from before an edit
   * of {@code every}.
   */
  public List<CoordinatorJob> scheduled() {
    return coordinators(SCHEDULED).filter(job -> isOurs(job.getConf())).toList();
  }

  /** The backfill coordinators that have not ended, newest first. */
  public List<CoordinatorJob> backfills() {
    return coordinators(List.of("backfill")).filter(job -> isOurs(job.getConf())).toList();
  }

  /** The alarms that have not ended, newest first. */
  public List<CoordinatorJob> alarms() {
    return coordinators(List.of(Alarm.KIND)).filter(job -> isOurs(job.getConf())).toList();
  }

  /** A line for each scheduled coordinator that has the pipeline's name but another warehouse. */
  public List<String> namesakes() {
    return coordinators(SCHEDULED)
        .filter(job -> !isOurs(job.getConf()))
        .map(
            job ->
                "%s also runs %s, with --warehouse %s. It is left as it is."
                    .formatted(job.getId(), name, warehouseOf(job.getConf())))
        .toList();
  }

  /** The workflows that have not ended. */
  public List<WorkflowJob> workflows() {
    return oozie.workflows(LIVE_WORKFLOW).stream()
        .filter(
            job ->
                job.getAppName()
                    .matches(Pattern.quote(name) + "-\\d{4}-\\d\\d(-\\d\\d(T\\d\\d)?)?"))
        .map(job -> oozie.workflow(job.getId()))
        .filter(job -> isOurs(job.getConf()))
        .toList();
  }

  /** The workflow that was submitted last for {@code day}. */
  Optional<WorkflowJob> latest(Period period) {
    return oozie.workflows("name=" + name + "-" + period).stream()
        .map(job -> oozie.workflow(job.getId()))
        .filter(job -> isOurs(job.getConf()))
        .findFirst();
  }

  private Stream<CoordinatorJob> coordinators(List<String> kinds) {
    return oozie
        .coordinators(
            kinds.stream()
                    .map(kind -> "name=" + name + "-" + kind + ";")
                    .collect(Collectors.joining())
                + LIVE_COORDINATOR)
        .stream()
        .map(job -> oozie.coordinator(job.getId()));
  }

  private boolean isOurs(String properties) {
    return qualified(warehouseOf(properties)).equals(qualified(target.warehouse()));
  }

  private static String warehouseOf(String properties) {
    return Oozie.propertiesOf(properties).get("warehouse", "/");
  }

  private Path qualified(String folder) {
    return new Path(target.cluster().nameNode() + "/", folder);
  }
}
