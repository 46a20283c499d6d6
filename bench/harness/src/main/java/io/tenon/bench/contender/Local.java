package io.tenon.bench.contender;

import io.tenon.bench.measure.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tenon and the textbook on Hadoop's local runner. */
public record Local(Site site) {
  public Entrant tenon(String name, Query query) throws IOException {
    return Entrant.of(name, site, query, () -> runTenon(query, Path::toString));
  }

  public Usage runTenon(Query query, Function<Path, String> address)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(query.tenon(address));
    words.add("--out=" + site.out());
    return site.tenon(words);
  }

  public Usage runTextbook(List<String> settings, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(settings);
    words.add("-Dout=" + site.out());
    words.add("-Dhadoop.tmp.dir=" + site.work().resolve("tmp"));
    words.addAll(arguments);
    return new HadoopJar(site, Optional.empty()).textbook(words);
  }
}
