package io.tenon.jobs.expr;

import static io.tenon.jobs.testing.RandomTable.pick;

import io.tenon.jobs.testing.RandomTable;
import io.tenon.jobs.testing.Sql;
import io.tenon.jobs.testing.TestTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Seeded expressions that mean the same to Tenon and to DuckDB. Brackets stand only where SQL's
 * precedence needs them, so the parser is compared too.
 */
public final class RandomSql {
  private static final Pattern HOLE = Pattern.compile("\\{(\\w)(\\d?)}");
  private static final int TIGHTEST = 8;

  /** Columns and literals, by the letter of their type. */
  private static final Map<Character, List<String>> LEAVES =
      Map.of(
          'B', List.of("b", "b", "true", "false"),
          'W', List.of("l", "l", "k", "cast(i as bigint)", "0", "2", "(-3)"),
          'M', List.of("m", "m", "0.25", "1.50"),
          'F', List.of("d", "d", "cast(f as double)", "0.5e0"),
          'T', List.of("s", "s", "t", "'a'", "''", "'上海'", "'it''s'"),
          'D', List.of("dt", "dt", "date '1970-01-02'", "date '2024-02-29'"),
          'S', List.of("ts", "ts", "timestamp '1970-01-01 00:00:01'"));

  /**
   * Each form is its level of precedence, then its text. A hole is a type's letter, and the loosest
   * level that needs no brackets there. X is one type for the whole form, and N any number.
   */
  private static final Map<Character, List<String>> FORMS =
      Map.of(
          'B',
              forms(
                  """
              1 {B1} or {B2}; 2 {B2} and {B3}; 1 {B1} OR {B2}; 2 {B2} AND {B3}; 3 not {B3};
              4 {X5} = {X5}; 4 {X5} <> {X5}; 4 {X5} < {X5}; 4 {X5} >= {X5}; 4 {N5} <= {N5};
              4 {N5} > {N5}; 4 {N5} != {N5}; 4 {X5} is null; 4 {X5} is not null; 4 {B5} is true;
              4 {B5} is not false; 4 {X5} is distinct from {X5}; 4 {X5} is not distinct from {X5};
              4 {X5} between {X5} and {X5}; 4 {N5} not between {N5} and {N5}; 4 {X5} in ({X}, {X});
              4 {X5} not in ({X}, {X}); 4 {N5} in (1, -3, 0.25, null); 4 {W5} not in (4, 0, 2);
              4 {T5} like 'a%'; 4 {T5} not like '_'; 4 {T5} like '%a%t _'; 4 {T5} ilike 'z%';
              8 starts_with({T}, {T}); 8 contains({T}, {T}); 4 dt < '1970-01-03'; 4 {D5} <= {S5}"""),
          'W',
              forms(
                  """
              6 {W6} + {W7}; 6 {W6} - {W7}; 7 k * {W8}; 7 {W7} % 3; 8 abs({W}); 8 length({T});
              8 instr({T}, {T}); 8 year({D}); 8 month({D}); 8 extract(day from {D}); 8 week({D});
              8 quarter({D}); 8 second({S}); 6 {D6} - {D8}; 8 cast({M} as bigint); 8 -({W})"""),
          'M',
              forms(
                  """
              6 {M6} + {W7}; 6 {M6} - {M7}; 7 cast({M} as decimal(24,3)) * m; 8 round({M}, 1);
              8 floor({M}); 8 ceil({M}); 8 abs({M}); 8 cast({M} as decimal(24,1))"""),
          'F',
              forms(
                  """
              6 {F6} + {F7}; 6 {F6} - {W7}; 7 {F7} * {F8}; 7 {W7} / nullif({W}, 0); 7 {F7} / 4;
              8 abs({F}); 8 floor({F}); 8 cast({W} as double)"""),
          'T',
              forms(
                  """
              5 {T5} || {T6}; 8 lower({T}); 8 substr({T}, 2); 8 substr({T}, 1, 3); 8 left({T}, 2);
              8 right({T}, 1); 8 replace({T}, 'a', {T}); 8 trim({T}); 8 lpad({T}, 4, 'xy');
              8 concat_ws('-', {T}, {T}); 8 cast({W} as varchar); 8 cast({D} as varchar)"""),
          'D', forms("6 {D6} + 30; 6 {D6} - 1; 8 last_day({D}); 8 cast({S} as date)"),
          'S',
              forms(
                  """
              6 {S6} + interval 13 month; 6 {S6} - interval 90 minute; 8 cast({D} as timestamp);
              8 date_trunc('hour', {S})"""));

  private static final List<String> CHOICES =
      forms(
          """
          8 case when {B} then {X} else {X} end; 8 case when {B} then {X} when {B} then {X} end;
          8 case k when 1 then {X} when {W} then {X} end; 8 coalesce({X}, {X}); 8 nullif({X}, {X});
          8 if({B}, {X}, null); 8 greatest({X}, {X}); 8 least({X}, {X})""");

  private final Random random;

  public RandomSql(Random random) {
    this.random = random;
  }

  /** A table with the columns that the expressions name. */
  public RandomTable table() {
    RandomTable table = new RandomTable(random);
    for (String column :
        "b boolean,i int,l long,k long,m decimal(9/2),f float,d double,s string,t string,dt date,ts timestamp-micros"
            .split(",")) {
      table.comparable(column.split(" ")[0], List.of(column.split(" ")[1]));
    }
    return table.shuffleColumns();
  }

  /** DuckDB with this table as {@code input}. */
  public static Sql oracle(TestTable table) throws SQLException {
    Sql sql = new Sql().load("input", table);
    // This optimizer takes date_trunc of a null for a value.
    sql.execute("set disabled_optimizers = 'statistics_propagation'");
    return sql;
  }

  /** An expression of one of these types: Boolean, Whole, deciMal, Floating, Text, Date, Stamp. */
  public String expression(String types, int depth) {
    return expression(types.charAt(random.nextInt(types.length())), 0, depth);
  }

  private String expression(char type, int loosest, int depth) {
    if (depth == 0 || random.nextInt(8) == 0) {
      return pick(random, LEAVES.get(type));
    }
    boolean choice = random.nextInt(5) == 0;
    String form = pick(random, choice ? CHOICES : FORMS.get(type));
    char shared = choice ? type : "BWMFTDS".charAt(random.nextInt(7));
    String text =
        HOLE.matcher(form.substring(2))
            .replaceAll(
                hole -> {
                  char letter = hole.group(1).charAt(0);
                  char inner =
                      letter == 'X'
                          ? shared
                          : letter == 'N' ? pick(random, List.of('W', 'M')) : letter;
                  return expression(inner, Integer.parseInt("0" + hole.group(2)), depth - 1);
                });
    return Math.min(TIGHTEST, form.charAt(0) - '0') < loosest ? "(" + text + ")" : text;
  }

  private static List<String> forms(String text) {
    return List.of(text.split(";\\s*"));
  }
}
