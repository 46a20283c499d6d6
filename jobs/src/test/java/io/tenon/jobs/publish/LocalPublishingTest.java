package io.tenon.jobs.publish;

import io.tenon.jobs.job.Desk;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalPublishingTest extends PublishingContract {
  @TempDir File folder;

  @Override
  protected Configuration configuration() {
    return new Desk().configuration;
  }

  @Override
  protected Path folder() {
    return new Path("file", null, folder.getPath());
  }
}
