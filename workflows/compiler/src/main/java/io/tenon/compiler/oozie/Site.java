package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import java.util.Map;

/**
 * The cluster that an application is written for.
 *
 * @param application the folder on the cluster that will hold the compiled files
 * @param properties Hadoop settings for every step
 * @param stepProperties Hadoop settings for single steps, by the step's name
 * @param hbaseCredential whether steps that may reach HBase ask Oozie for a token
 * @param sharesPaths whether the pipeline's folder has the same path on the cluster as here. If
 *     not, relative paths start at the property {@code pipelineFolder}.
 * @param passesOverDays whether the workflow ends at once on the days that its parameter {@code
 *     passOver} lists
 */
public record Site(
    String nameNode,
    String jobTracker,
    String queue,
    String application,
    String warehouse,
    Map<String, String> properties,
    Map<String, Map<String, String>> stepProperties,
    boolean hbaseCredential,
    boolean sharesPaths,
    boolean passesOverDays) {
  /** No cluster in particular: what its user must fill in is in the {@code job.properties}. */
  public static Site unknown(Pipeline pipeline) {
    return new Site(
        "hdfs://localhost:8020",
        "localhost:8032",
        "default",
        "/tenon/apps/" + pipeline.name(),
        "/tenon/warehouse",
        Map.of(),
        Map.of(),
        false,
        false,
        false);
  }

  /** This site, with other folders for the compiled files and for the tables. */
  public Site withFolders(String newApplication, String newWarehouse) {
    return new Site(
        nameNode,
        jobTracker,
        queue,
        newApplication,
        newWarehouse,
        properties,
        stepProperties,
        hbaseCredential,
        sharesPaths,
        passesOverDays);
  }
}
