package io.tenon.jobs.engine;

import java.io.File;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Puts a stage's file in the DistributedCache, and finds a task's copy of it. */
final class CachedFile {
  private static final String LINK = "tenon-cached";

  private CachedFile() {}

  static void add(Job job, Path file, boolean inProcess) {
    // Hadoop keeps cached files in a comma-separated list.
    String uri = file.toUri().toASCIIString().replace(",", "%2C");
    // The local runner would leave its link in the user's working directory, unless the name is
    // taken, as "." always is.
    job.addCacheFile(URI.create(uri + "#" + (inProcess ? "." : LINK)));
  }

  static File find(Configuration configuration) {
    if (!Placement.isLocal(configuration)) {
      return new File(LINK);
    }
    String[] copies = configuration.getStrings(MRJobConfig.CACHE_LOCALFILES);
    return new File(new Path(copies[copies.length - 1]).toUri().getPath());
  }
}
