package io.tenon.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenon.jobs.row.Schemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderTest {
  private Landing landing;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    landing = new Landing(folder);
  }

  @Test
  void eachFileIsReadByItsOwnHeader() throws IOException {
    landing.with("a.csv", "from,to\nA,B\n").with("b.csv", "TO,From\nB,A\n");
    assertThat(landing.rows())
        .containsExactly("{\"from\":\"A\",\"to\":\"B\"}", "{\"from\":\"A\",\"to\":\"B\"}");
  }

  @Test
  void everyHeaderGetsANameOfItsOwnAndKeepsItsOriginal() throws IOException {
    Schema schema =
        landing
            .with("unit price,unit-price,2nd,城市,电话,unit_price_2,,a,A\n1,2,3,4,5,6,7,8,9\n")
            .load()
            .schema();
    assertThat(Schemas.names(schema))
        .containsExactly(
            "unit_price",
            "unit_price_3",
            "column_2nd",
            "column_4",
            "column_5",
            "unit_price_2",
            "column_7",
            "a",
            "A_2");
    assertThat(schema.getFields())
        .extracting(Schema.Field::doc)
        .containsExactly("unit price", "unit-price", "2nd", "城市", "电话", null, null, null, "A");
    landing.with("电话,A,unit-price,城市,2nd,unit_price_2,,unit price,a\n5,9,2,4,3,6,7,1,8\n");
    assertThat(landing.values(landing.schema(schema))).containsExactly("1,2,3,4,5,6,7,8,9");
  }

  @Test
  void anotherHeaderInTheSamePlaceIsNotTakenForAGeneratedName() throws IOException {
    Schema schema = landing.with("id,城市\n1,x\n").load().schema();
    landing.with("id,电话\n1,x\n").failure(landing.schema(schema)).contains("header", "电话");
  }

  @Test
  void aByteOrderMarkIsNoPartOfTheFirstName() throws IOException {
    landing.with("a.csv", "\uFEFF\"id\",city\n1,x\n").with("b.csv", "\uFEFF\"id\",city\n2,y\n");
    assertThat(landing.rows())
        .containsExactly("{\"id\":1,\"city\":\"x\"}", "{\"id\":2,\"city\":\"y\"}");
  }

  @Test
  void aColumnThatTheSchemaLacksIsRefusedUnlessIgnored() throws IOException {
    String schema = landing.with("id,note\n1,x\n").schema("id long");
    landing.failure(schema).contains("a.csv, line 1", "'note'", "--ignore-extra-columns");
    assertThat(landing.values(schema, "--ignore-extra-columns")).containsExactly("1");
  }

  @Test
  void aMissingColumnTakesItsDefaultWithAWarning() throws IOException {
    assertThat(landing.with("id\n1\n").values(landing.schema("id long, note text")))
        .containsExactly("1,null");
    assertThat(landing.messages).anyMatch(line -> line.contains("lacks 'note'"));
  }

  @Test
  void aFileWithOnlyAHeaderIsAnEmptyTableAndOneWithNothingFails() throws IOException {
    String schema = landing.schema("id long, note text");
    assertThat(landing.with("id,note\n").rows(schema)).isEmpty();
    landing.with("").failure(schema).contains("a.csv is empty");
  }

  @Test
  void aHeaderInTheMiddleIsARejectUnlessItIsQuotedAsData() throws IOException {
    landing.with("a,b\nx,y\na,b\n").failure().contains("line 3", "repeats the header");
    assertThat(landing.with("a,b\n\"a\",b\n").values()).containsExactly("\"a\",\"b\"");
  }

  @Test
  void withoutAHeaderColumnsGoByPlace() throws IOException {
    String schema = landing.with("1,x\n2,y\n").schema("id long, note text");
    landing.failure(schema).contains("header", "--no-header");
    assertThat(landing.values(schema, "--no-header")).containsExactly("1,\"x\"", "2,\"y\"");
    assertThat(landing.rows("--no-header"))
        .first()
        .isEqualTo("{\"column_1\":1,\"column_2\":\"x\"}");
  }

  @Test
  void filesOfUnrelatedTablesAreNotMerged() throws IOException {
    landing
        .with("a.csv", "a,b\n1,2\n")
        .with("b.csv", "c,d\n1,2\n")
        .failure()
        .contains("b.csv", "no header name in common");
  }

  @Test
  void aFieldsNameCountsBeforeAnotherFieldsDoc() throws IOException {
    Schema text = Schema.create(Schema.Type.STRING);
    Schema schema =
        Schemas.record(
            "Row",
            List.of(Schemas.field("net", text, "price"), Schemas.field("price", text, null)));
    assertThat(landing.with("price,net\np,n\n").values(landing.schema(schema)))
        .containsExactly("\"n\",\"p\"");
  }

  @Test
  void aHeaderThatIsReadAsARowDrawsAWarning() throws IOException {
    landing.with("a,b\nx,y\n").load(landing.schema("a text, b text"), "--no-header");
    assertThat(landing.messages).anyMatch(line -> line.contains("Leave out --no-header"));
  }
}
