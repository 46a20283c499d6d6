package io.tenon.bench;

import io.tenon.bench.answer.Answers;
import io.tenon.bench.answer.Checksum;
import io.tenon.bench.answer.HistoryAnswer;
import io.tenon.bench.contender.Entrant;
import io.tenon.bench.contender.Entrant.Result;
import io.tenon.bench.contender.Site;
import io.tenon.bench.data.Snapshots;
import io.tenon.bench.data.TableFiles;
import io.tenon.bench.measure.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.io.FileUtils;

/** Builds a history from a year of snapshots, corrects one in the middle, and repairs that day. */
final class HistoryRepair {
  private static final int ROWS_PER_KEY = 20;

  private final Races races;
  private final Site site;
  private final Path landing;

  HistoryRepair(Races races) {
    this.races = races;
    site = races.site();
    landing = site.work().resolve("landing");
  }

  void run() throws IOException, InterruptedException {
    Snapshots snapshots = new Snapshots(site.data(), races.options().rows() / ROWS_PER_KEY);
    SortedMap<LocalDate, Path> delivered = snapshots.asDelivered();
    SortedMap<LocalDate, Path> corrected = snapshots.corrected();
    Checksum before = answer(snapshots, "delivered", delivered);
    Checksum after = answer(snapshots, "corrected", corrected);
    LocalDate day = Snapshots.CORRECTED_DAY;
    Entrant.Attempt attempt =
        () -> {
          land(delivered);
          Result rebuild =
              history(
                  "Rebuild", before, "--from=" + Snapshots.FIRST_DAY, "--to=" + Snapshots.LAST_DAY);
          land(corrected.subMap(day, day.plusDays(1)));
          return List.of(history("Repair of one day", after, "--day=" + day), rebuild);
        };
    races.begin("History: 365 snapshots of %,d keys".formatted(snapshots.keys()), 1);
    races.run("history", corrected.values(), List.of(new Entrant("Tenon", attempt)));
  }

  private static Checksum answer(Snapshots snapshots, String name, SortedMap<LocalDate, Path> days)
      throws IOException {
    return Answers.kept(
        snapshots.folder().resolve(name),
        "history",
        unused -> HistoryAnswer.of(days, Snapshots.KEY));
  }

  private void land(Map<LocalDate, Path> days) throws IOException {
    for (Map.Entry<LocalDate, Path> day : days.entrySet()) {
      Path folder = landing.resolve(day.getKey().toString());
      FileUtils.deleteDirectory(folder.toFile());
      Files.createDirectories(folder);
      TableFiles.map(
          day.getValue(), file -> Files.createLink(folder.resolve(file.getFileName()), file));
    }
  }

  private Result history(String name, Checksum answer, String... days)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "history",
                "--in=" + landing.resolve("{day}"),
                "--key=" + Snapshots.KEY,
                "--out=" + site.out()));
    words.addAll(List.of(days));
    Usage usage = site.tenon(words);
    return Result.checked(name, usage, Checksum.of(site.out()), answer);
  }
}
