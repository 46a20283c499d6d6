package io.tenon.compiler.importer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders a workflow's nodes. */
final class FlowOrder {
  private final Map<String, List<String>> successors;
  private final Set<String> seen = new HashSet<>();
  private final Deque<String> ordered = new ArrayDeque<>();

  private FlowOrder(Map<String, List<String>> successors) {
    this.successors = successors;
  }

  /** The nodes that success leads to from {@code start}, each before all that follow it. */
  static List<String> from(String start, Map<String, List<String>> successors) {
    FlowOrder order = new FlowOrder(successors);
    order.visit(start);
    return new ArrayList<>(order.ordered);
  }

  private void visit(String node) {
    if (seen.add(node)) {
      List<String> next = successors.getOrDefault(node, List.of());
      for (int i = next.size() - 1; i >= 0; i--) {
        visit(next.get(i));
      }
      ordered.push(node);
    }
  }
}
