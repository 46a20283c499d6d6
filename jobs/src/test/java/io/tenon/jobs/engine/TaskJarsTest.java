package io.tenon.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.settings.ExtraJar;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;

class TaskJarsTest {
  private final Configuration configuration = new Configuration(false);

  @Test
  void tasksKeepOnlyThoseOfAWorkflowsExtraJarsThatTheyNeed() throws IOException {
    configuration.set(
        MRJobConfig.CACHE_FILES,
        "hdfs://n/lib/tenon-sql.jar#tenon-sql.jar,hdfs://n/my-tenon-sql.jar,hdfs://n/lib/tenon-hbase-client.jar");
    configuration.set(
        MRJobConfig.CLASSPATH_FILES, "/lib/tenon-sql.jar,/lib/tenon-hbase-client.jar");

    TaskJars.ship(configuration, Set.of(ExtraJar.HBASE));

    assertThat(configuration.getStrings(MRJobConfig.CACHE_FILES))
        .containsExactly("hdfs://n/my-tenon-sql.jar", "hdfs://n/lib/tenon-hbase-client.jar");
    assertThat(configuration.getStrings(MRJobConfig.CLASSPATH_FILES))
        .containsExactly("/lib/tenon-hbase-client.jar");
  }

  @Test
  void aLibraryIsShippedOnlyToAStageThatNeedsIt() throws IOException {
    TaskJars.ship(configuration, Set.of());
    assertThat(configuration.get("tmpjars", "")).doesNotContain("hbase");

    TaskJars.ship(configuration, Set.of(ExtraJar.HBASE));
    assertThat(configuration.get("tmpjars")).contains("hbase");
  }
}
