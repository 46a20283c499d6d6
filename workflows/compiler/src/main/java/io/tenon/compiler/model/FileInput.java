package io.tenon.compiler.model;

import io.tenon.jobs.job.Input;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Files that no step of the pipeline writes.
 *
 * @param readyFlag for a dated input, what exists once a day has landed whole
 */
public record FileInput(String flag, Input.Form form, Template path, @Nullable Template readyFlag)
    implements Source {
  public boolean isDated() {
    return path.isDated();
  }

  /** Whether the path was given from the pipeline's folder. */
  public boolean isRelative() {
    return path.parts().get(0) instanceof Template.Root root && root.relative() != null;
  }

  /** A file, a folder or a glob. */
  public String path(LocalDate day) {
    return path.render(day, "");
  }

  /** A flag file. Where there is none, the input's own file, folder or glob. */
  public String ready(LocalDate day) {
    return (readyFlag == null ? path : readyFlag).render(day, "");
  }
}
