package io.tenon.jobs.plan;

import io.tenon.jobs.key.KeyColumn;
import io.tenon.jobs.key.RuntimeFilter;
import io.tenon.jobs.operator.JoinType;
import io.tenon.jobs.operator.Side;
import io.tenon.jobs.row.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Moves a runtime filter on one column as near to the tables as it can go with the same result. */
final class RuntimeFilterPushdown {
  private RuntimeFilterPushdown() {}

  static boolean isWhole(PlanNode node, int column) {
    return ValueType.of(node.schema().getFields().get(column).schema()).kind().isWhole();
  }

  static PlanNode push(PlanNode node, int column, RuntimeFilter filter) {
    int source = source(node, column);
    if (source >= 0) {
      return node.withChildren(
          node.children().stream().map(child -> push(child, source, filter)).toList());
    }
    if (node instanceof PlanNode.Join join && !join.terms().countsMatches()) {
      Side side = column < join.offset(Side.RIGHT) ? Side.LEFT : Side.RIGHT;
      if (!join.terms().type().keepsUnmatched(side.other()) && isScanned(join.side(side))) {
        return throughJoin(join, side, column - join.offset(side), filter);
      }
    }
    return new PlanNode.RuntimeFiltered(node, column, filter);
  }

  /** The column of its children that a node passes on, or -1. A scan keeps its filter beside it. */
  private static int source(PlanNode node, int column) {
    if (node instanceof PlanNode.Project project) {
      return project.projection().source(column);
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return column < aggregate.group().size() ? aggregate.group().get(column) : -1;
    }
    boolean passes =
        node instanceof PlanNode.Union
            || node instanceof PlanNode.RuntimeFiltered
            || (node instanceof PlanNode.Filter filter
                && !(filter.input() instanceof PlanNode.Scan));
    return passes ? column : -1;
  }

  /** Where only matches come out, a filter on a key holds for the other side's key too. */
  private static PlanNode throughJoin(
      PlanNode.Join join, Side side, int column, RuntimeFilter filter) {
    PlanNode other = join.side(side.other());
    JoinType type = join.terms().type();
    int key = join.terms().key(side).stream().map(KeyColumn::position).toList().indexOf(column);
    if (key >= 0 && (type == JoinType.INNER || type == JoinType.LEFT_SEMI) && isScanned(other)) {
      int equal = join.terms().key(side.other()).get(key).position();
      other = isWhole(other, equal) ? push(other, equal, filter) : other;
    }
    List<PlanNode> sides = new ArrayList<>(List.of(other));
    sides.add(side == Side.LEFT ? 0 : 1, push(join.side(side), column, filter));
    return join.withChildren(sides);
  }

  private static boolean isScanned(PlanNode side) {
    return !(side instanceof PlanNode.Lookup);
  }
}
