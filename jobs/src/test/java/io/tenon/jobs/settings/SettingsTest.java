package io.tenon.jobs.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.job.Desk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void defaults() {
    Settings settings = Settings.of(key -> null);

    assertThat(settings.taskMemoryBytes()).isEmpty();
    assertThat(settings.shuffle()).isEqualTo(Settings.ShuffleKind.PACKED);
    assertThat(settings.launcherMaxBytes()).isEmpty();
    assertThat(settings.checkDriverBytes()).isEqualTo(8_388_608);
    assertThat(settings.historySortedBytes()).isEqualTo(1_048_576);
    assertThat(settings.lockWait()).hasHours(6);
    assertThat(settings.lockLease()).hasMinutes(5);
    assertThat(settings.replacedGrace()).hasHours(24);
    assertThat(settings.hbaseTimeout()).hasMinutes(3);
    assertThat(settings.hbasePutMaxBytes()).isEqualTo(1_048_576);
    assertThat(settings.hbaseRegionBytes()).isEqualTo(1_073_741_824);
  }

  @Test
  void theManualListsEverySetting() throws IOException {
    Path page = Path.of(System.getProperty("tenon.root"), "docs/settings.md");

    assertThat(Files.readString(page))
        .contains(Settings.keys().stream().map(key -> "| `" + key + "` |").toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "4096", " 2k ", "64M", "3g", "1t", "7e", "-1"})
  void sizesAreReadAsHadoopReadsThem(String text) {
    Configuration hadoop = new Configuration(false);
    hadoop.set("size", text);

    assertThat(Settings.of(key -> text).launcherMaxBytes())
        .hasValue(hadoop.getLongBytes("size", 5));
  }

  @ParameterizedTest
  @CsvSource({"90, PT90S", "200ms, PT0.2S", "90S, PT90S", "5m, PT5M", "2h, PT2H", "1d, PT24H"})
  void times(String text, Duration expected) {
    assertThat(Settings.of(key -> text).lockWait()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      tenon.lock.wiat=0             | unknown setting 'tenon.lock.wiat'. Did you mean 'tenon.lock.wait'?
      tenon.speed=11                | The settings are: tenon.task.memory-bytes, tenon.shuffle
      tenon.shuffle=fast            | packed or sorted, not 'fast'
      tenon.lock.lease=soon         | 'soon' is not a time
      tenon.hbase.timeout=0         | at least a second
      tenon.check.driver-bytes=1.5g | '1.5g' is not a size
      tenon.task.memory-bytes=8e    | '8e' is not a size
      """)
  void aMistakeIsAWrongCallBeforeAnythingIsWritten(String setting, String message) {
    assertThatThrownBy(() -> new Desk().run("ids", "--out", folder.resolve("out"), "-D", setting))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void hadoopsKeysAndVariablesPass() throws IOException {
    Desk desk = new Desk();
    desk.run(
        "ids", "--out", folder.resolve("out"), "-Dpatience=5s", "-Dtenon.lock.wait=${patience}");

    assertThat(desk.ids(folder.resolve("out"))).isNotEmpty();
  }
}
