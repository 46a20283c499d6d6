package io.tenon.cli.cluster;

import io.tenon.cli.console.Terminal;
import io.tenon.compiler.model.FileInput;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Template;
import io.tenon.jobs.step.StepWords;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/** Finds the local files that a pipeline reads, and has them copied into the sandbox. */
final class SandboxInputs {
  private SandboxInputs() {}

  /** Copies the inputs of {@code days}, or with none those of every day. */
  static void copy(Pipeline pipeline, List<LocalDate> days, Configuration sandbox)
      throws IOException {
    Set<String> paths = new TreeSet<>();
    Set<String> flags = new TreeSet<>();
    for (FileInput input : pipeline.fileInputs()) {
      paths.addAll(paths(input.path(), days));
      Template flag = input.readyFlag();
      if (flag != null) {
        flags.addAll(paths(flag, days));
      }
    }
    // Any other input names its file system, or an HBase table.
    paths.removeIf(path -> !path.startsWith("/"));
    flags.removeIf(path -> !path.startsWith("/"));
    int copied = new LocalCopies(sandbox).update(paths, flags);
    if (copied > 0) {
      Terminal.shared()
          .say("Copied " + copied + (copied == 1 ? " file" : " files") + " into the sandbox");
    }
  }

  private static List<String> paths(Template path, List<LocalDate> days) {
    if (!path.isDated()) {
      return List.of(path.render(LocalDate.EPOCH, ""));
    }
    return days.isEmpty()
        ? List.of(globOfEveryDay(path))
        : days.stream().map(day -> path.render(day, "")).toList();
  }

  static String globOfEveryDay(Template path) {
    List<Template.Part> parts = new ArrayList<>();
    for (Template.Part part : path.parts()) {
      if (part instanceof Template.Day day) {
        String sample = StepWords.format(LocalDate.EPOCH, day.pattern());
        parts.add(
            new Template.Text(sample.replaceAll("\\p{L}+", "*").replaceAll("\\d+", "[0-9]*")));
      } else if (part instanceof Template.Root root) {
        parts.add(new Template.Text(root.path().replaceAll("[\\[\\]{}\\\\]", "\\\\$0")));
      } else {
        parts.add(part);
      }
    }
    return new Template(parts).render(LocalDate.EPOCH, "");
  }
}
