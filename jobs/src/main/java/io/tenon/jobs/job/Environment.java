package io.tenon.jobs.job;

import io.tenon.jobs.engine.Messages;
import org.apache.hadoop.conf.Configuration;

/** Where jobs run: the Hadoop they use, the HBase they reach, and whom they tell. */
public record Environment(Configuration configuration, HBaseSite hbase, Messages messages) {}
