package io.tenon.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LaunchersTest {
  /** The tag is the one that Oozie 5.2.1 gave this action, whose digest starts with 00. */
  @Test
  void aChildsTagHasNoLeadingZeros() {
    assertThat(Launchers.childTag("0000030-261226085251283-oozie-root-W@items"))
        .isEqualTo("oozie-7c9b19941a94da77006bd45778af7c");
  }
}
