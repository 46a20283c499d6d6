package io.tenon.compiler.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Reads Oozie's own XML, of any schema version. */
final class OozieXml {
  private static final Set<String> FIELDS =
      Set.of("main-class", "script", "query", "jdbc-url", "to");
  private static final Set<String> ARGUMENTS = Set.of("arg", "param");

  /** What a pipeline takes from its cluster file. */
  private static final Set<String> ADDRESSES =
      Set.of("job-tracker", "resource-manager", "name-node", "configuration");

  private OozieXml() {}

  /** {@code submitted} are the values in its {@code job.properties}. */
  static FoundWorkflow workflow(Element root, Map<String, String> submitted, Notes notes) {
    Map<String, Element> nodes = new LinkedHashMap<>();
    Map<String, List<String>> successors = new HashMap<>();
    for (Element node : children(root)) {
      String name = node.getAttribute("name");
      if (node.getLocalName().matches("start|action|fork|join|decision")) {
        nodes.put(name, node);
        successors.put(
            name,
            Stream.concat(
                    Stream.of(node),
                    Stream.of("ok", "path", "switch/case", "switch/default")
                        .flatMap(path -> at(node, path)))
                .map(link -> link.getAttribute(link.hasAttribute("start") ? "start" : "to"))
                .filter(target -> !target.isEmpty())
                .toList());
      }
    }
    List<String> order = FlowOrder.from("", successors);
    List<FoundAction> actions = new ArrayList<>();
    Stream.concat(order.stream(), nodes.keySet().stream())
        .distinct()
        .map(nodes::get)
        .filter(Objects::nonNull)
        .filter(node -> node.getLocalName().matches("action|decision"))
        .forEach(node -> actions.add(action(node, !order.contains(node.getAttribute("name")))));
    at(root, "global")
        .flatMap(global -> extras(global).stream())
        .forEach(extra -> notes.leftOut("The global " + extra, Notes.NO_KEY));
    at(root, "info")
        .forEach(
            sla ->
                notes.leftOut(
                    "The workflow's SLA", "a pipeline's deadline is a time of day. Add one"));
    Map<String, String> parameters = properties(root, "parameters");
    parameters.putAll(submitted);
    return new FoundWorkflow(
        root.getAttribute("name"), parameters, properties(root, "global/configuration"), actions);
  }

  static FoundCoordinator coordinator(Element root, Map<String, String> submitted) {
    Map<String, String> fields = new HashMap<>();
    Stream.of("frequency", "start", "timezone")
        .forEach(name -> fields.put(name, root.getAttribute(name)));
    at(root, "action/info/*").forEach(entry -> fields.put(entry.getLocalName(), text(entry)));
    List<FoundCoordinator.Event> events = new ArrayList<>();
    for (Element event :
        Stream.concat(at(root, "input-events/data-in"), at(root, "output-events/data-out"))
            .toList()) {
      // One from an included file is unknown here, and so has the empty text for all.
      Element dataset =
          at(root, "datasets/dataset")
              .filter(each -> each.getAttribute("name").equals(event.getAttribute("dataset")))
              .findFirst()
              .orElse(event);
      List<String> instances = at(event, "instance").map(OozieXml::text).toList();
      events.add(
          new FoundCoordinator.Event(
              event.getAttribute("name"),
              event.getLocalName().equals("data-in"),
              at(dataset, "uri-template").map(OozieXml::text).findFirst().orElse(""),
              dataset.getAttribute("frequency"),
              dataset.getAttribute("initial-instance"),
              instances.size() == 1 ? instances.get(0) : ""));
    }
    Map<String, String> parameters = properties(root, "parameters");
    parameters.putAll(submitted);
    return new FoundCoordinator(
        root.getAttribute("name"),
        fields,
        parameters,
        properties(root, "action/workflow/configuration"),
        events);
  }

  private static FoundAction action(Element node, boolean followsFailure) {
    Element body =
        node.getLocalName().equals("action") ? at(node, "*").findFirst().orElse(node) : node;
    Map<String, String> fields = new HashMap<>();
    List<String> arguments = new ArrayList<>();
    for (Element child : children(body)) {
      if (FIELDS.contains(child.getLocalName())) {
        fields.put(child.getLocalName(), text(child));
      } else if (ARGUMENTS.contains(child.getLocalName())) {
        arguments.add(text(child));
      }
    }
    List<String> extras = new ArrayList<>(extras(body));
    at(node, "info").forEach(sla -> extras.add("SLA"));
    return new FoundAction(
        node.getAttribute("name"),
        body.getLocalName(),
        fields,
        arguments,
        properties(body, "configuration"),
        extras,
        followsFailure);
  }

  private static List<String> extras(Element parent) {
    return children(parent).stream()
        .filter(
            child ->
                Stream.of(FIELDS, ARGUMENTS, ADDRESSES)
                    .noneMatch(known -> known.contains(child.getLocalName())))
        // A password must not reach a file or a terminal.
        .map(
            child ->
                child.getLocalName()
                    + (child.getLocalName().equals("password") ? "" : " " + text(child)))
        .map(String::strip)
        .toList();
  }

  private static Map<String, String> properties(Element parent, String path) {
    Map<String, String> properties = new LinkedHashMap<>();
    at(parent, path + "/property")
        .forEach(
            property ->
                at(property, "name")
                    .forEach(
                        name ->
                            at(property, "value")
                                .forEach(value -> properties.put(text(name), text(value)))));
    return properties;
  }

  /** The elements along a path of names, in which {@code *} is any. */
  private static Stream<Element> at(Element parent, String path) {
    String[] steps = path.split("/", 2);
    return children(parent).stream()
        .filter(child -> steps[0].equals("*") || steps[0].equals(child.getLocalName()))
        .flatMap(child -> steps.length == 1 ? Stream.of(child) : at(child, steps[1]));
  }

  private static List<Element> children(Element parent) {
    List<Element> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element element) {
        children.add(element);
      }
    }
    return children;
  }

  private static String text(Element element) {
    return element.getTextContent().strip();
  }
}
