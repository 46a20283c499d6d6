package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.model.Step;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.step.Settled;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The coordinator that mails of a period which is not built some time after its run was due. A
 * workflow cannot tell of itself if it never started or was suspended, and a stock Oozie has no SLA
 * service. The alarm needs no launcher and writes nothing, so it works when YARN or HDFS is full.
 */
public final class Alarm {
  /** Its folder, and the end of its name. */
  public static final String KIND = "alarm";

  /** A monthly coordinator must start on a day that every month has. */
  private static final Duration LONGEST_DELAY = Duration.ofDays(26);

  private static final String DUE = "coord:dateOffset(coord:nominalTime(), 0 - delay, 'MINUTE')";

  private final Pipeline pipeline;
  private final Schedule schedule;
  private final Site site;
  private final String address;

  Alarm(Pipeline pipeline, Site site, String address) {
    this.pipeline = pipeline;
    this.site = site;
    this.address = address;
    schedule = pipeline.schedule();
  }

  /** The steps whose {@link Settled} flags say that a period is built: those that none needs. */
  public static List<Step> watchedSteps(Pipeline pipeline) {
    List<Step> needed =
        pipeline.steps().stream().flatMap(step -> pipeline.needs(step).stream()).toList();
    return pipeline.schedule().mailTo() == null
        ? List.of()
        : pipeline.steps().stream().filter(step -> !needed.contains(step)).toList();
  }

  /** When it looks at {@code period}. Longer periods keep to the local time, as Oozie does. */
  public Instant time(Period period, Duration delay) {
    Instant due = schedule.nominalTime(period);
    return schedule.grain() == Grain.HOUR
        ? due.plus(capped(delay))
        : due.atZone(schedule.zone())
            .toLocalDateTime()
            .plus(capped(delay))
            .atZone(schedule.zone())
            .toInstant();
  }

  /** What the coordinator needs beside the application's common properties. */
  public Map<String, String> coordinatorProperties(Period first, Duration delay) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("oozie.coord.application.path", "${application}/" + KIND);
    properties.put("start", PeriodClock.OOZIE_TIME.format(time(first, delay)));
    properties.put("end", Application.NO_END);
    properties.put("delay", String.valueOf(capped(delay).toMinutes()));
    return properties;
  }

  /** The same for one mail, now, about a period that is held up by {@code cause}. */
  public Map<String, String> mailProperties(Period period, String cause) {
    return Map.of(
        "oozie.wf.application.path",
        "${application}/" + KIND,
        "day",
        period.toString(),
        "flag",
        "none",
        "cause",
        cause);
  }

  String coordinatorXml() {
    PeriodClock clock = new PeriodClock(schedule);
    Xml root = new Xml("coordinator-app").with("xmlns", Coordinator.SCHEMA);
    root.with("name", pipeline.name() + "-" + KIND)
        .with("frequency", PeriodClock.frequency(schedule.grain()));
    root.with("start", "${start}").with("end", "${end}").with("timezone", schedule.zone().getId());
    root.comment(
        "Looks at each "
            + schedule.grain()
            + " 'delay' minutes after its run was due. Written by 'tenon compile'.");
    root.child("action")
        .child("workflow")
        .text("app-path", "${application}/" + KIND)
        .child("configuration")
        .property("day", clock.naming(schedule.first(), DUE))
        .property("flag", clock.naming(Settled.nameOf(schedule.timeline(), schedule.first()), DUE))
        .property(
            "cause",
            "Its run was due ${delay} min ago. It is slow, has failed, is suspended, or lacks its input.");
    return root.document();
  }

  String workflowXml() {
    Xml root = new Xml("workflow-app").with("xmlns", Workflow.SCHEMA);
    root.with("name", KIND + " for " + pipeline.name() + "-${day}");
    root.child("start").with("to", "Is-built");
    String warehouse =
        site.warehouse().startsWith("/") ? "concat(nameNode, warehouse)" : "warehouse";
    String built =
        watchedSteps(pipeline).stream()
            .map(step -> "/" + pipeline.name() + "/" + Settled.FOLDER + "/" + step.name() + "/")
            .map(flags -> "fs:exists(concat(" + warehouse + ", concat('" + flags + "', flag)))")
            .collect(Collectors.joining(" and ", "${", "}"));
    Xml cases = root.child("decision").with("name", "Is-built").child("switch");
    cases.child("case", built).with("to", Workflow.END);
    cases.child("default").with("to", "Mail");
    Xml mail = root.child("action").with("name", "Mail");
    mail.child("email")
        .with("xmlns", WorkflowXml.EMAIL_SCHEMA)
        .text("to", address)
        .text("subject", pipeline.name() + " is not built for ${day}")
        .verbatim(
            "body",
            "${cause}\n\nIts state: tenon status PIPELINE --day ${day} --cluster CLUSTER"
                + "\nIts workflows: oozie jobs -filter name="
                + pipeline.name()
                + "-${day}\nOne that is suspended goes on with tenon rerun, or with oozie job -resume for it and for its coordinator.");
    mail.child("ok").with("to", Workflow.END);
    mail.child("error").with("to", Workflow.KILL);
    root.child("kill").with("name", Workflow.KILL).text("message", Workflow.FAILURE);
    root.child("end").with("name", Workflow.END);
    return root.document();
  }

  private static Duration capped(Duration delay) {
    return delay.compareTo(LONGEST_DELAY) > 0 ? LONGEST_DELAY : delay;
  }
}
