package io.tenon.jobs.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenon.jobs.settings.ExtraJar;
import io.tenon.jobs.shuffle.Shuffle;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What every task of a stage is told.
 *
 * @param folder where tasks leave their files and reports
 * @param mappers one for each of the stage's sources
 */
record TaskPlan(
    URI folder,
    Storage storage,
    long mapperMemory,
    long reducerMemory,
    List<Broadcast> broadcasts,
    List<RangeMapper> mappers,
    @Nullable Shuffle shuffle,
    @Nullable GroupReducer reducer)
    implements Serializable {
  private static final String KEY = "tenon.stage.plan";

  static TaskPlan from(Configuration configuration) throws IOException {
    return Wire.take(configuration, KEY, TaskPlan.class);
  }

  void store(Configuration configuration) throws IOException {
    Wire.put(configuration, KEY, this);
    configuration.set(
        StageFolder.KEY, Base64.getEncoder().encodeToString(folder.toString().getBytes(UTF_8)));
  }

  Set<ExtraJar> extraJars() throws IOException {
    return Wire.objectsOf(this).stream()
        .filter(ExtraJar.User.class::isInstance)
        .map(part -> ((ExtraJar.User) part).extraJar())
        .collect(Collectors.toSet());
  }
}
