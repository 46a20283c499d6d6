package io.tenon.cli.report;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.model.StepInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Puts steps on a grid, so that data flows from left to right and no arrow crosses a step. */
final class GraphLayout {
  record Cell(int column, int row) {}

  /**
   * An arrow from one step to another.
   *
   * @param cells one in each column, from the step that is read to its reader
   * @param earlierDay whether only an earlier day's table is read
   */
  record Arrow(List<Cell> cells, boolean earlierDay) {}

  private final Pipeline pipeline;
  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<String, Cell> cells = new HashMap<>();
  private final Set<Cell> taken = new HashSet<>();
  private final List<Arrow> arrows = new ArrayList<>();

  GraphLayout(Pipeline pipeline) {
    this.pipeline = pipeline;
    List<Step> steps = pipeline.steps();
    for (Step step : steps) {
      int deepest = pipeline.needs(step).stream().mapToInt(this::column).max().orElse(-1);
      columns.put(step.name(), deepest + 1);
    }
    // A small table then stands just before the join that reads it.
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      steps.stream()
          .filter(reader -> pipeline.needs(reader).contains(step))
          .mapToInt(this::column)
          .min()
          .ifPresent(nearest -> columns.put(step.name(), nearest - 1));
    }
    steps.stream()
        .sorted(Comparator.comparingInt(this::column).reversed())
        .forEach(step -> place(step, 0));
  }

  Cell cell(Step step) {
    return Objects.requireNonNull(cells.get(step.name()));
  }

  List<Arrow> arrows() {
    return arrows;
  }

  /** The column and the row just past the last that are used. */
  Cell size() {
    return new Cell(
        taken.stream().mapToInt(Cell::column).max().orElseThrow() + 1,
        taken.stream().mapToInt(Cell::row).max().orElseThrow() + 1);
  }

  private void place(Step step, int wishedRow) {
    if (cells.containsKey(step.name())) {
      return;
    }
    Cell own = take(column(step), wishedRow);
    cells.put(step.name(), own);
    for (Step source : sources(step)) {
      Deque<Cell> way = new ArrayDeque<>(List.of(own));
      while (way.element().column() > column(source) + 1) {
        way.push(take(way.element().column() - 1, way.element().row()));
      }
      place(source, way.element().row());
      way.push(cell(source));
      boolean earlierDay =
          step.stepInputs().stream()
              .noneMatch(input -> input.step().equals(source.name()) && input.daysBefore() == 0);
      arrows.add(new Arrow(List.copyOf(way), earlierDay));
    }
  }

  /** In the order of the flags, so that a chain of left sides keeps to one row. */
  private List<Step> sources(Step step) {
    return step.stepInputs().stream()
        .sorted(Comparator.comparing(StepInput::flag))
        .map(input -> pipeline.step(input.step()))
        .filter(source -> column(source) < column(step))
        .distinct()
        .toList();
  }

  private Cell take(int column, int wishedRow) {
    Cell cell = new Cell(column, wishedRow);
    while (!taken.add(cell)) {
      cell = new Cell(column, cell.row() + 1);
    }
    return cell;
  }

  private int column(Step step) {
    return Objects.requireNonNull(columns.get(step.name()));
  }
}
