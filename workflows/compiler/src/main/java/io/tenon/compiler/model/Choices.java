package io.tenon.compiler.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** The words that a flag takes, for completion in a shell or an editor. */
public final class Choices {
  private Choices() {}

  /** None if the flag takes free text. */
  public static List<String> of(OptionSpec option) {
    Object[] constants = option.auxiliaryTypes()[0].getEnumConstants();
    if (constants != null) {
      return Stream.of(constants).map(word -> word.toString().toLowerCase(Locale.ROOT)).toList();
    }
    return option.paramLabel().matches("[a-z]+(\\|[a-z]+)+")
        ? List.of(option.paramLabel().split("\\|", -1))
        : List.of();
  }
}
