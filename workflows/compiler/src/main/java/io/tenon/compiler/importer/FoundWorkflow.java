package io.tenon.compiler.importer;

import java.util.List;
import java.util.Map;

/**
 * A workflow, from XML or from Hue.
 *
 * @param parameters those that have a value
 * @param shared the properties of every action
 * @param actions in an order in which they can run
 */
record FoundWorkflow(
    String name,
    Map<String, String> parameters,
    Map<String, String> shared,
    List<FoundAction> actions) {}
