package io.tenon.jobs;

import io.tenon.jobs.fs.LocalFiles;
import io.tenon.jobs.publish.Orphans;
import io.tenon.jobs.publish.ResourceManager;
import io.tenon.jobs.settings.Settings;
import java.io.File;
import java.util.List;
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
      configuration.getPropsWithPrefix(Settings.FOR_JOBS).forEach(configuration::set);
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

  /**
   * Has native libraries unpacked in the container's own folder, as tasks do. YARN watches that
   * disk, and not a node's {@code /tmp}, which may be full or forbid running code.
   */
  static void avoidSharedTemporaryFolder() {
    String own = new File("").getAbsolutePath();
    List.of("java.io.tmpdir", "ZstdTempFolder").forEach(key -> System.setProperty(key, own));
  }

  /** What to say if this launcher ends without a word. */
  static String describeDeath() {
    String application =
        System.getenv()
            .getOrDefault("CONTAINER_ID", "ID")
            .replaceFirst("container_(?:e\\d+_)?(\\d+_\\d+)_.*", "application_$1");
    return "Its launcher was killed, passed its memory limit or lost its node. See which: yarn application -status "
        + application;
  }
}
