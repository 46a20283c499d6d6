package io.tenon.jobs.hbase;

import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.plan.KeyedStore;
import io.tenon.jobs.settings.ExtraJar;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** The right side of a join, in HBase, with the columns that it is looked up by settled. */
public interface LookupTable extends KeyedStore, ExtraJar.User {
  /** In the driver: checks that the table can be read, and adds what tasks need to reach it. */
  void prepare(Configuration configuration, HBaseSite site) throws IOException;

  @Override
  default ExtraJar extraJar() {
    return ExtraJar.HBASE;
  }
}
