package io.tenon.cli.testing;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** The applications that YARN has been given since this object was made. */
public final class NewApplications {
  public static final String LAUNCHER = "Oozie Launcher";
  public static final String MAPREDUCE = "MAPREDUCE";

  private final TestSandbox sandbox;
  private final Set<Object> earlier;

  public NewApplications(TestSandbox sandbox) throws IOException {
    this.sandbox = sandbox;
    earlier =
        sandbox.applications().stream()
            .map(ApplicationReport::getApplicationId)
            .collect(Collectors.toSet());
  }

  /** Oldest first. */
  public List<ApplicationReport> all() throws IOException {
    return sandbox.applications().stream()
        .filter(application -> !earlier.contains(application.getApplicationId()))
        .sorted(Comparator.comparing(ApplicationReport::getApplicationId))
        .toList();
  }

  public List<ApplicationReport> ofType(String type) throws IOException {
    return all().stream()
        .filter(application -> application.getApplicationType().equals(type))
        .toList();
  }

  public List<String> types() throws IOException {
    return all().stream().map(ApplicationReport::getApplicationType).toList();
  }

  /** The names of those that have not ended. */
  public List<String> live() throws IOException {
    return all().stream()
        .filter(
            application ->
                !application.getYarnApplicationState().name().matches("FINISHED|FAILED|KILLED"))
        .map(ApplicationReport::getName)
        .toList();
  }
}
