package io.tenon.jobs;

import io.tenon.jobs.fs.LocalFiles;
import io.tenon.jobs.publish.Orphans;
import io.tenon.jobs.publish.ResourceManager;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** Gathers the Hadoop settings that Oozie's launcher, or {@code hadoop jar}, leaves for a job. */
final class Launcher {
  private static final String ACTION_FILE = "oozie.action.conf.xml";

  /** What Oozie looks for when it kills an action's jobs, as it does on restarting a launcher. */
  private static final String CHILD_TAG = "oozie.child.mapreduce.job.tags";

  private Launcher() {}

  static boolean isOozie() {
    return System.getProperty(ACTION_FILE) != null;
  }

  static Configuration configuration() {
    // Unlike a plain Configuration, this also reads mapred-site.xml and yarn-site.xml.
    Configuration configuration = new JobConf();
    String action = System.getProperty(ACTION_FILE);
    if (action != null) {
      configuration.addResource(new Path(new File(action).toURI()));
      for (String tag : configuration.getTrimmedStrings(CHILD_TAG)) {
        Orphans.addTag(configuration, tag);
      }
    }
    String tokens = System.getenv("HADOOP_TOKEN_FILE_LOCATION");
    if (tokens != null) {
      configuration.set("mapreduce.job.credentials.binary", tokens);
    }
    if (!ResourceManager.isUsed(configuration)) {
      LocalFiles.install(configuration);
    }
    return configuration;
  }
}
