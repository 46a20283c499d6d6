package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.catalog.MetastoreSettings;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Writes {@code workflow.xml}. */
final class WorkflowXml {
  static final String EMAIL_SCHEMA = "uri:oozie:email-action:0.2";

  private static final String IS_DONE = "Is-done";
  private static final String IS_SCHEDULED = "Is-scheduled";

  private final Pipeline pipeline;
  private final Workflow workflow;
  private final Xml root = new Xml("workflow-app");

  private WorkflowXml(Pipeline pipeline, Workflow workflow) {
    this.pipeline = pipeline;
    this.workflow = workflow;
  }

  /** {@code required} are the parameters with no default. */
  static String write(
      Pipeline pipeline, Workflow workflow, Site site, Collection<String> required) {
    return new WorkflowXml(pipeline, workflow).write(site, required);
  }

  private String write(Site site, Collection<String> required) {
    root.with("xmlns", Workflow.SCHEMA).with("name", pipeline.name() + "-${day}");
    root.comment(
        "Builds one "
            + pipeline.schedule().grain()
            + ". Written by 'tenon compile' from the pipeline "
            + pipeline.name().replace("--", "-")
            + ".\nEach action's arguments are those of the tenon command. One that starts with 'expand:'"
            + "\nis percent-encoded, and may name a day as in {day-7:yyyyMMdd}.");
    Xml parameters = root.child("parameters").property("day", null);
    required.forEach(name -> parameters.property(name, null));
    workflow.defaults().forEach(parameters::property);
    if (site.passesOverDays()) {
      parameters.property("passOver", "none");
    }
    Xml global =
        root.child("global").text("job-tracker", "${jobTracker}").text("name-node", "${nameNode}");
    workflow.sharedProperties().forEach(global.child("configuration")::property);
    credentials();
    String steps = workflow.entry(workflow.flow(), Workflow.END);
    String first = workflow.lookback().isPresent() ? IS_SCHEDULED : steps;
    root.child("start").with("to", site.passesOverDays() ? IS_DONE : first);
    if (site.passesOverDays()) {
      decision(IS_DONE, "${replaceAll(passOver, day, '') ne passOver}", Workflow.END, first);
    }
    workflow
        .lookback()
        .ifPresent(
            action -> {
              decision(IS_SCHEDULED, "${" + Workflow.MEND_LAST + " gt 0}", action.name(), steps);
              action(action, steps);
            });
    sequence(workflow.flow(), workflow.afterSteps());
    String hive = pipeline.hive().url();
    if (hive != null) {
      action(workflow.declaration(), Workflow.REGISTER);
      register(hive);
    }
    String address = pipeline.schedule().mailTo();
    if (address != null) {
      mail(address);
    }
    root.child("kill").with("name", Workflow.KILL).text("message", Workflow.FAILURE);
    root.child("end").with("name", Workflow.END);
    return root.document();
  }

  private void decision(String name, String condition, String then, String otherwise) {
    Xml cases = root.child("decision").with("name", name).child("switch");
    cases.child("case", condition).with("to", then);
    cases.child("default").with("to", otherwise);
  }

  private void sequence(List<Flow> sequence, String after) {
    for (int i = 0; i < sequence.size(); i++) {
      String next = workflow.entry(sequence.subList(i + 1, sequence.size()), after);
      if (sequence.get(i) instanceof Flow.Fork fork) {
        Xml node = root.child("fork").with("name", fork.name());
        for (List<Flow> branch : fork.branches()) {
          node.child("path").with("start", workflow.entry(branch, fork.joinName()));
          sequence(branch, fork.joinName());
        }
        root.child("join").with("name", fork.joinName()).with("to", next);
      } else {
        action(workflow.action(((Flow.Single) sequence.get(i)).step()), next);
      }
    }
  }

  private void action(Workflow.Action action, String next) {
    Xml node = root.child("action").with("name", action.name());
    node.with("retry-max", Workflow.RETRIES).with("retry-interval", Workflow.RETRY_MINUTES);
    if (!action.credentials().isEmpty()) {
      node.with("cred", String.join(",", action.credentials()));
    }
    Xml java = node.child("java");
    if (!action.properties().isEmpty()) {
      action.properties().forEach(java.child("configuration")::property);
    }
    java.text("main-class", Workflow.MAIN_CLASS);
    action.arguments().forEach(argument -> java.text("arg", argument));
    node.child("ok").with("to", next);
    node.child("error").with("to", workflow.onError());
  }

  private void register(String url) {
    Xml node = root.child("action").with("name", Workflow.REGISTER);
    node.with("retry-max", Workflow.RETRIES).with("retry-interval", Workflow.RETRY_MINUTES);
    if (pipeline.hive().principal() != null) {
      node.with("cred", "hive2");
    }
    Xml hive = node.child("hive2").with("xmlns", "uri:oozie:hive2-action:0.1");
    hive.text("jdbc-url", Expressions.literal(url)).text("script", Workflow.REGISTER_SCRIPT);

    node.child("ok").with("to", Workflow.END);
    node.child("error").with("to", workflow.onError());
  }

  private void credentials() {
    boolean hbase =
        pipeline.steps().stream()
            .anyMatch(step -> workflow.action(step).credentials().contains(Workflow.HBASE));
    Optional<MetastoreSettings> metastore = workflow.securedMetastore();
    String url = pipeline.hive().url();
    String principal = pipeline.hive().principal();
    if (!hbase && principal == null && metastore.isEmpty()) {
      return;
    }
    Xml credentials = root.child("credentials");
    if (hbase) {
      credentials.child("credential").with("name", Workflow.HBASE).with("type", "hbase");
    }
    metastore
        .map(MetastoreSettings::values)
        .ifPresent(
            settings ->
                credentials
                    .child("credential")
                    .with("name", Workflow.METASTORE)
                    .with("type", "hcat")
                    .property(
                        "hcat.metastore.uri",
                        Expressions.literal(settings.getOrDefault(MetastoreSettings.URIS, "")))
                    .property(
                        "hcat.metastore.principal",
                        Expressions.literal(
                            settings.getOrDefault(MetastoreSettings.PRINCIPAL, ""))));
    if (url != null && principal != null) {
      credentials
          .child("credential")
          .with("name", "hive2")
          .with("type", "hive2")
          .property("hive2.jdbc.url", Expressions.literal(url))
          .property("hive2.server.principal", Expressions.literal(principal));
    }
  }

  private void mail(String address) {
    Xml node = root.child("action").with("name", Workflow.MAIL);
    node.child("email")
        .with("xmlns", EMAIL_SCHEMA)
        .text("to", address)
        .text("subject", workflow.mailSubject())
        .verbatim("body", Workflow.MAIL_BODY);
    node.child("ok").with("to", Workflow.KILL);
    node.child("error").with("to", Workflow.KILL);
  }
}
