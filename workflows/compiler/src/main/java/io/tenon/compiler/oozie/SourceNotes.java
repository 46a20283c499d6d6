package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Step;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a workflow says of its pipeline file only so that {@code tenon import} can write it again.
 */
public final class SourceNotes {
  public static final String PREFIX = "tenon.source.";
  public static final String STEPS = PREFIX + "steps";
  public static final String RUN_AT = PREFIX + "run-at";
  public static final String DATABASE = PREFIX + "hive.database";
  public static final String PRINCIPAL = PREFIX + "hive.principal";

  /** What the compiler added to {@link Workflow#FILE_SYSTEMS}. */
  public static final String FILE_SYSTEMS = PREFIX + "file-systems";

  /** Before another pipeline's name: its name in {@code uses}, an equals sign and its path. */
  public static final String USES = PREFIX + "uses.";

  private SourceNotes() {}

  static Map<String, String> of(Pipeline pipeline) {
    Map<String, String> notes = new LinkedHashMap<>();
    notes.put(STEPS, pipeline.steps().stream().map(Step::name).collect(Collectors.joining(",")));
    if (!pipeline.schedule().runAt().equals(LocalTime.MIDNIGHT)) {
      notes.put(RUN_AT, pipeline.schedule().runAt().toString());
    }
    if (!pipeline.hive().database().equals(pipeline.name().replace('-', '_'))) {
      notes.put(DATABASE, pipeline.hive().database());
    }
    String principal = pipeline.hive().principal();
    if (principal != null) {
      notes.put(PRINCIPAL, principal);
    }
    pipeline.steps().stream()
        .flatMap(step -> step.usedInputs().stream())
        .forEach(
            used ->
                notes.put(
                    USES + used.pipeline().name(),
                    used.alias() + "=" + pipeline.folder().relativize(used.pipeline().file())));
    return notes;
  }
}
