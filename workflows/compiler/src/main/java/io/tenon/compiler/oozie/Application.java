package io.tenon.compiler.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.model.Step;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A pipeline as Oozie runs it: a workflow for one day, a daily and a backfill coordinator. */
public final class Application {
  static final String NO_END = "2100-01-01T00:00Z";

  private static final String LANDED = "backfill/landed.xml";
  private static final int MAX_WORKFLOW_BYTES = 100_000;
  private static final Pattern UNSAFE = Pattern.compile("[&<>%${}\\\\\\p{Cc}]");

  private final Pipeline pipeline;
  private final Site site;
  private final Expressions expressions;
  private final Workflow workflow;
  private final PeriodClock clock;
  private final Coordinator scheduled;
  private final Coordinator backfill;
  private final Coordinator landed;
  private final List<String> warnings = new ArrayList<>();

  private Application(Pipeline pipeline, Site site) {
    this.pipeline = pipeline;
    this.site = site;
    expressions = new Expressions(pipeline, site);
    workflow = new Workflow(pipeline, site, expressions);
    clock = new PeriodClock(pipeline.schedule());
    scheduled =
        new Coordinator(
            pipeline, false, Gates.of(pipeline, false, expressions, warnings::add), clock);
    backfill =
        new Coordinator(pipeline, true, Gates.of(pipeline, true, expressions, told -> {}), clock);
    landed = new Coordinator(pipeline, true, Gates.ofEarlierPeriods(pipeline, expressions), clock);
    if (!FlowPlanner.isDrawn(pipeline, workflow.flow())) {
      warnings.add(
          "Hue will run this workflow, but not draw it: it draws up to %s nodes, and %s on one path."
              .formatted(FlowPlanner.HUE_NODES, FlowPlanner.HUE_PATH));
    }
    if (workflowXml().getBytes(UTF_8).length > MAX_WORKFLOW_BYTES) {
      warnings.add(
          "workflow.xml is over 100,000 bytes, which Oozie refuses unless its limit was raised. Split the pipeline.");
    }
  }

  public static Application compile(Pipeline pipeline, Site site) {
    for (String folder : List.of(site.warehouse(), site.application())) {
      if (UNSAFE.matcher(folder).find()) {
        throw new WrongCallException(
            "Oozie cannot pass on the folder '"
                + folder
                + "'. Choose one without & < > % $ { } or \\.");
      }
      if (!folder.startsWith("/") && !folder.contains(":/")) {
        throw new WrongCallException(
            "A folder on the cluster must be absolute, and '" + folder + "' is not.");
      }
    }
    pipeline.requireNoPathsInto(site.warehouse());
    return new Application(pipeline, site);
  }

  /** Every file but the jobs jar, by its path in the application's folder. */
  public Map<String, String> files() {
    Period from = examplePeriod();
    Grain grain = from.grain();
    Map<String, String> files = new TreeMap<>(expressions.shippedFiles());
    files.put("workflow/workflow.xml", workflowXml());
    files.put(
        "workflow/job.properties",
        propertiesFile("workflow", workflowProperties(from), "Builds one " + grain + "."));
    files.put(scheduled.kind() + "/coordinator.xml", scheduled.xml(requiredFolders()));
    files.put(
        scheduled.kind() + "/job.properties",
        propertiesFile(
            scheduled.kind(),
            scheduledProperties(from),
            "Builds each " + grain + " from the start on, as its input lands."));
    files.put("backfill/coordinator.xml", backfill.xml(requiredFolders()));
    files.put(
        "backfill/job.properties",
        propertiesFile(
            "backfill",
            backfillProperties(from, from),
            "Builds a range of " + grain + "s, and leaves those that are done as they are."));
    files.put(LANDED, landed.xml(requiredFolders()));
    alarm().ifPresent(alarm -> files.putAll(alarmFiles(alarm)));
    return files;
  }

  /** The day that the written properties name, until their user changes it. */
  public Period examplePeriod() {
    Schedule schedule = pipeline.schedule();
    return schedule.firstDay().equals(Schedule.NO_FIRST_DAY)
        ? schedule.lastEnded()
        : schedule.first();
  }

  /** What to submit to build one day. The map is the caller's to change. */
  public Map<String, String> workflowProperties(Period period) {
    Map<String, String> properties = commonProperties();
    properties.put("oozie.wf.application.path", "${application}/workflow");
    properties.put("day", period.toString());
    return properties;
  }

  /** What to submit to build {@code firstDay} and every day after it. */
  public Map<String, String> scheduledProperties(Period firstDay) {
    return coordinatorProperties(scheduled, clock.start(firstDay), NO_END);
  }

  /** What to submit to build a range of days, both ends included. */
  public Map<String, String> backfillProperties(Period from, Period to) {
    Map<String, String> properties =
        coordinatorProperties(backfill, clock.start(from), clock.end(to));
    properties.putAll(backfill.ordering(from));
    return properties;
  }

  /** The same for periods whose input has landed, so that Oozie need not look for it. */
  public Map<String, String> landedProperties(Period from, Period to) {
    Map<String, String> properties = backfillProperties(from, to);
    properties.put("oozie.coord.application.path", "${application}/" + LANDED);
    return properties;
  }

  /** There is one if the pipeline names someone to mail. */
  public Optional<Alarm> alarm() {
    return Optional.ofNullable(pipeline.schedule().mailTo())
        .map(address -> new Alarm(pipeline, site, address));
  }

  /** How long after a run is due it should have ended, if there is a deadline. */
  public Optional<Duration> deadline() {
    return scheduled.minutesToDeadline().map(Duration::ofMinutes);
  }

  /** The schemes of the file systems on which Oozie itself looks for ready flags and tables. */
  public Set<String> awaitedSchemes() {
    Configuration properties = new Configuration(false);
    commonProperties().forEach(properties::set);
    Set<String> schemes = new TreeSet<>();
    for (Gate gate : scheduled.gates()) {
      properties.set("uri", gate.dataset().uri());
      schemes.add(properties.get("uri").split(":", 2)[0]);
    }
    return schemes;
  }

  /** The properties that all of them share. */
  public Map<String, String> commonProperties() {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("nameNode", site.nameNode());
    properties.put("jobTracker", site.jobTracker());
    properties.put("queueName", site.queue());
    properties.put("oozie.use.system.libpath", "true");
    // Oozie suspends a workflow once it has failed to reach HDFS or YARN so often: by default
    // thrice.
    properties.put("oozie.wf.action.max.retries", "60");
    properties.put(
        "application",
        (site.application().startsWith("/") ? "${nameNode}" : "") + site.application());
    properties.put("warehouse", site.warehouse().replaceFirst("(?<=[^/:])/+$", ""));
    properties.putAll(expressions.folders());
    return properties;
  }

  /** The schema and query files, by their path in the application's folder. */
  public Map<String, String> shippedFiles() {
    return expressions.shippedFiles();
  }

  /** The name of the action that runs {@code step}. */
  public String actionName(Step step) {
    return workflow.action(step).name();
  }

  /** What will work less well than the pipeline's author may expect. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public Site site() {
    return site;
  }

  public Workflow workflow() {
    return workflow;
  }

  public List<Coordinator> coordinators() {
    return List.of(scheduled, backfill);
  }

  private Map<String, String> alarmFiles(Alarm alarm) {
    Map<String, String> properties = commonProperties();
    properties.putAll(
        alarm.coordinatorProperties(examplePeriod(), deadline().orElse(Duration.ofDays(1))));
    return Map.of(
        Alarm.KIND + "/coordinator.xml", alarm.coordinatorXml(),
        Alarm.KIND + "/workflow.xml", alarm.workflowXml(),
        Alarm.KIND + "/job.properties",
            propertiesFile(
                Alarm.KIND,
                properties,
                "Mails of each run that has not ended 'delay' minutes after it was due."));
  }

  private String workflowXml() {
    return WorkflowXml.write(pipeline, workflow, site, requiredFolders());
  }

  private List<String> requiredFolders() {
    return Stream.concat(
            Stream.of("application", "warehouse"), expressions.folders().keySet().stream())
        .toList();
  }

  private Map<String, String> coordinatorProperties(
      Coordinator coordinator, String start, String end) {
    Map<String, String> properties = commonProperties();
    properties.put("oozie.coord.application.path", "${application}/" + coordinator.kind());
    properties.put("start", start);
    properties.put("end", end);
    properties.putAll(coordinator.controls());
    return properties;
  }

  private String propertiesFile(String folder, Map<String, String> properties, String purpose) {
    Schedule schedule = pipeline.schedule();
    return PropertiesFile.write(
        properties,
        Map.of(
            "",
            "oozie job -config " + folder + "/job.properties -run\n" + purpose,
            "nameNode",
            "Your cluster.",
            "application",
            "Where this folder's parent is uploaded, with the jobs jar in workflow/lib.",
            "warehouse",
            "Where the tables go, and where the inputs are. A path with no scheme here must stay so.",
            "day",
            "The " + schedule.grain() + " to build.",
            "start",
            "In UTC: "
                + schedule.describe()
                + (folder.equals(Alarm.KIND) ? ", to which this adds the delay" : "")
                + ".\nThe end is exclusive.",
            Coordinator.HISTORY_REACH,
            "Periods after the one named here wait for the earlier ones that they read. Move it with the start.",
            "timeout",
            "Minutes to wait for a day's input, days at once, FIFO or LIFO, and days queued."));
  }
}
