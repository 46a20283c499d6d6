package io.tenon.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainPathsTest {
  @TempDir Path folder;

  @Test
  void aPlainPathNeedsNoLink() throws IOException {
    Path pointer = folder.resolve("links");
    assertThat(new PlainPaths(pointer).of("java", Path.of("/opt/jdk-17.0")))
        .hasToString("/opt/jdk-17.0");
    assertThat(pointer).doesNotExist();
  }

  @Test
  void anAwkwardPathGetsALinkThatLaterCommandsFindAndRemove() throws IOException {
    Path awkward = Files.createDirectory(folder.resolve("my state, $1"));
    Path kept = Files.writeString(awkward.resolve("data"), "kept");
    Path pointer = folder.resolve("links");

    Path link = new PlainPaths(pointer).of("state", awkward);
    assertThat(link.toString()).matches("[\\w/-]+");
    assertThat(link.resolve("data")).hasContent("kept");

    PlainPaths later = new PlainPaths(pointer);
    assertThat(later.of("state", awkward)).isEqualTo(link);
    assertThat(later.last("state", awkward)).isEqualTo(link);
    Path scratch = Files.createDirectories(later.scratch("containers", awkward).resolve("one"));
    assertThat(scratch.toRealPath().toString()).matches("[\\w/-]+");
    later.remove();
    assertThat(link.getParent()).doesNotExist();
    assertThat(kept).hasContent("kept");
  }
}
