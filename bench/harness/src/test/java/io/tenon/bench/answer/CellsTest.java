package io.tenon.bench.answer;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
  private static final Cells ANSWER = cells("a,0.3333333333333333,55909065222.827692;b,2.0,");

  @Test
  void orderAndTheRoundingOfQuotientsDoNotCount() {
    assertThatCode(() -> cells("b,2,;a,0.333333,55909065222.827692").requireSameAs(ANSWER))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,0.333334,55909065222.827692;b,2,",
        "a,0.333333,55909065222.827693;b,2,",
        "a,0.333333,55909065222.827692;b,2,0",
        "a,0.333333,55909065222.827692;c,2,",
        "a,0.333333,55909065222.827692;b,2",
        "a,0.333333,55909065222.827692"
      })
  void anyOtherDifferenceDoes(String result) {
    assertThatIOException().isThrownBy(() -> cells(result).requireSameAs(ANSWER));
  }

  private static Cells cells(String rows) {
    return new Cells(List.of(rows.replace(',', '\t').split(";")));
  }
}
