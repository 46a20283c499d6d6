package io.tenon.bench.textbook;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.hadoop.io.AvroSerialization;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The driver. Its one argument names the job, and {@code -D} gives the settings below. */
public final class Textbook extends Configured implements Tool {
  static final String LEFT = "left";
  static final String RIGHT = "right";
  static final String LEFT_KEY = "left.key";
  static final String RIGHT_KEY = "right.key";
  static final String LATEST_FIRST = "latest.first";
  static final String OUT = "out";

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new Textbook(), arguments));
  }

  @Override
  public int run(String[] arguments) throws Exception {
    String name = arguments[0];
    if (name.equals("hbase-load")) {
      HBaseJoin.load(getConf());
      return 0;
    }
    Job job = newJob(name);
    AvroJob.setOutputKeySchema(job, configure(job, name));
    // Asking for progress polls every second; the quiet form polls every five.
    return job.waitForCompletion(true) ? 0 : 1;
  }

  private static Schema configure(Job job, String name) throws IOException {
    return switch (name) {
      case "sort" -> SecondarySort.configure(job);
      case "map" -> MapJoin.configure(job);
      case "reduce" -> ReduceJoin.configure(job, ReduceJoin.LeftMapper.class);
      case "semi" -> SemiJoinMapper.configure(job);
      case "hbase" -> HBaseJoin.configure(job);
      default -> throw new IllegalArgumentException("No such job: " + name);
    };
  }

  private Job newJob(String name) throws IOException {
    Job job = Job.getInstance(getConf(), "textbook " + name);
    job.setJarByClass(Textbook.class);
    Configuration settings = job.getConfiguration();
    // By default Hadoop would use one core, and Avro its slower, reflective data model.
    int cores = Runtime.getRuntime().availableProcessors();
    settings.setInt("mapreduce.local.map.tasks.maximum", cores);
    settings.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    job.setNumReduceTasks(cores);
    AvroSerialization.setDataModelClass(settings, GenericData.class);

    job.setInputFormatClass(AvroKeyInputFormat.class);
    FileInputFormat.addInputPath(job, new Path(settings.get(LEFT)));
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(settings.get(OUT)));
    FileOutputFormat.setCompressOutput(job, true);
    settings.set(AvroJob.CONF_OUTPUT_CODEC, "snappy");
    return job;
  }
}
