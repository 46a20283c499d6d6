package io.tenon.jobs.step;

import io.tenon.jobs.fs.Locations;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Timeline;
import io.tenon.jobs.publish.Marks;
import java.io.IOException;
import java.time.ZoneOffset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The flags that keep a backfill's periods in order. An old table cannot say that it is still to be
 * rebuilt, so a backfill clears the flags of its periods, its coordinator waits for those of the
 * periods that are read, and a step sets its own once it is up to date. The alarm looks for the
 * flags of the last steps.
 */
public final class Settled {
  /** Where they lie in the pipeline's folder, under each step's name. */
  public static final String FOLDER = ".tenon/settled";

  private final Path pipeline;
  private final Timeline timeline;
  private final Marks marks;

  public Settled(Configuration configuration, String pipelineFolder, Timeline timeline)
      throws IOException {
    pipeline = Locations.qualify(configuration, pipelineFolder);
    this.timeline = timeline;
    marks = new Marks(configuration, pipeline);
  }

  /** The periods after which flags are named. Their hours are in UTC, as Oozie's are. */
  public static Timeline names(Timeline timeline) {
    return new Timeline(timeline.grain(), timeline.zone(), ZoneOffset.UTC, timeline.firstDay());
  }

  /** What the flag of {@code period} is called. */
  public static Period nameOf(Timeline timeline, Period period) {
    return names(timeline).startingFrom(timeline.start(period));
  }

  public void set(String step, Period period) throws IOException {
    marks.set(flag(step, period));
  }

  public void clear(String step, Period period) throws IOException {
    marks.clear(flag(step, period));
  }

  private Path flag(String step, Period period) {
    return new Path(pipeline, FOLDER + "/" + step + "/" + nameOf(timeline, period));
  }
}
