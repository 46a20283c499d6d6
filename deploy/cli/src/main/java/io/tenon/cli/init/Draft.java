package io.tenon.cli.init;

import com.fasterxml.jackson.databind.node.TextNode;
import io.tenon.compiler.model.PipelineSchema;
import io.tenon.compiler.model.Template;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text of a new pipeline file.
 *
 * @param source the keys of the step that reads the user's files, with values as YAML
 * @param firstDay null if the files are not dated
 * @param column one of the table's columns, for the examples
 */
record Draft(
    String name,
    String landing,
    Map<String, String> source,
    @Nullable LocalDate firstDay,
    String column) {

  /** A JSON string is a YAML one too. */
  static String quoted(String text) {
    return new TextNode(text).toString();
  }

  String yaml() {
    StringBuilder yaml = new StringBuilder();
    yaml.append("# yaml-language-server: $schema=" + PipelineSchema.FILE + "\n");
    yaml.append("name: " + quoted(name) + "\n");
    if (firstDay != null) {
      String zone = ZoneId.systemDefault().getId();
      yaml.append("timezone: " + (ZoneId.getAvailableZoneIds().contains(zone) ? zone : "UTC"));
      yaml.append("\nfirst-day: " + firstDay + "\n");
      yaml.append("run-at: \"02:00\"  # local time; each run builds the day before\n");
    }
    yaml.append("params:\n  landing: " + quoted(Template.literal(landing)));
    yaml.append("  # on a cluster: --set landing=FOLDER\n\nsteps:\n  source:\n");
    source.forEach((key, value) -> yaml.append("    " + key + ": " + value + "\n"));
    return yaml
        + """
          totals:
            job: aggregate
            in: source
            select: count(*) as row_count

          # Steps to start from. 'tenon help JOB' lists a job's keys.
          # top: {job: sort, in: source, order-by: "COLUMN desc", top: 10}
          # known: {job: join, left: source, right: top, on: "COLUMN", type: left-semi}
        """
            .replace("COLUMN", column);
  }
}
