package io.tenon.jobs.expr;

import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Kind;
import io.tenon.jobs.row.ValueType;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Functions of dates and timestamps. A timestamp is read on the clock of UTC. */
final class DateFunctions {
  private static final Map<String, TemporalField> PARTS =
      new TreeMap<>(
          Map.of(
              "year", ChronoField.YEAR,
              "quarter", IsoFields.QUARTER_OF_YEAR,
              "month", ChronoField.MONTH_OF_YEAR,
              "week", IsoFields.WEEK_OF_WEEK_BASED_YEAR,
              "day", ChronoField.DAY_OF_MONTH,
              "dayofyear", ChronoField.DAY_OF_YEAR,
              "isodow", ChronoField.DAY_OF_WEEK,
              "hour", ChronoField.HOUR_OF_DAY,
              "minute", ChronoField.MINUTE_OF_HOUR,
              "second", ChronoField.SECOND_OF_MINUTE));
  private static final Map<String, TemporalUnit> UNITS =
      new TreeMap<>(
          Map.of(
              "year", ChronoUnit.YEARS,
              "quarter", IsoFields.QUARTER_YEARS,
              "month", ChronoUnit.MONTHS,
              "week", ChronoUnit.WEEKS,
              "day", ChronoUnit.DAYS,
              "hour", ChronoUnit.HOURS,
              "minute", ChronoUnit.MINUTES,
              "second", ChronoUnit.SECONDS));

  private DateFunctions() {}

  static void register(Map<String, Function<Arguments, Value>> all) {
    PARTS.forEach((name, field) -> all.put(name, call -> part(call.count(1, 1), field)));
    all.put("date_part", call -> part(call.count(2, 2), unit(PARTS, call.constantText(0))));
    all.put("date_trunc", call -> truncate(call.matching("TD")));
    all.put("date_add", call -> shift(call.matching("DW"), ChronoUnit.DAYS, 1));
    all.put("date_sub", call -> shift(call.matching("DW"), ChronoUnit.DAYS, -1));
    all.put("add_months", call -> shift(call.matching("DW"), ChronoUnit.MONTHS, 1));
    all.put(":plus", call -> shift(call.matching("DWT"), unit(UNITS, call.constantText(2)), 1));
    all.put(":minus", call -> shift(call.matching("DWT"), unit(UNITS, call.constantText(2)), -1));
    all.put(
        "datediff",
        call ->
            call.matching("DD")
                .strict(Types.LONG, v -> date(v[0]).toEpochDay() - date(v[1]).toEpochDay()));
    all.put(
        "last_day",
        call ->
            call.matching("D")
                .strict(Types.DATE, v -> date(v[0]).with(TemporalAdjusters.lastDayOfMonth())));
    all.put(
        "unix_timestamp",
        call -> call.matching("D").strict(Types.LONG, v -> Casts.instant(v[0]).getEpochSecond()));
    all.put(
        "timestamp_seconds",
        call ->
            call.matching("W")
                .strict(Types.TIMESTAMP, v -> Instant.ofEpochSecond(((Number) v[0]).longValue()))
                .failing());
    all.put(
        "make_date",
        call ->
            call.matching("WWW")
                .strict(Types.DATE, v -> LocalDate.of(whole(v[0]), whole(v[1]), whole(v[2])))
                .failing());
    all.put("date_format", call -> format(call.matching("DT")));
    all.put("to_date", DateFunctions::toDate);
    all.put("date", DateFunctions::toDate);
  }

  /** An interval is no value of its own, so it becomes part of the call that adds it. */
  static Term.Call withoutIntervals(Term.Call call) {
    boolean adds = call.name().equals("+") || call.name().equals("date_add");
    boolean takes = call.name().equals("-") || call.name().equals("date_sub");
    for (int at = adds ? 0 : 1; (adds || takes) && call.arguments().size() == 2 && at < 2; at++) {
      if (call.arguments().get(at) instanceof Term.Call interval
          && interval.name().equals(":interval")) {
        List<Term> parts = interval.arguments();
        return (Term.Call)
            Term.call(
                adds ? ":plus" : ":minus",
                call.arguments().get(1 - at),
                parts.get(0),
                parts.get(1));
      }
    }
    return call;
  }

  /** A date plus or minus days, or the days between two dates. */
  static Value arithmetic(Arguments call, boolean adds) {
    if (adds) {
      int date = call.get(0).kind() == Kind.DATE ? 0 : 1;
      return shift(
          call.with(List.of(call.get(date), call.get(1 - date))).matching("DW"),
          ChronoUnit.DAYS,
          1);
    }
    return call.get(1).kind() == Kind.DATE
        ? call.matching("DD")
            .strict(Types.LONG, v -> date(v[0]).toEpochDay() - date(v[1]).toEpochDay())
        : shift(call.matching("DW"), ChronoUnit.DAYS, -1);
  }

  private static <T> T unit(Map<String, T> units, String name) {
    T unit = units.get(name.toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
    if (unit == null) {
      throw new WrongCallException(
          "unknown unit '" + name + "'. " + Near.hint(name, units.keySet(), "units"));
    }
    return unit;
  }

  private static Value part(Arguments call, TemporalField field) {
    Value value = call.get(call.size() - 1);
    if (value.kind() == Kind.TIME && field.isTimeBased()) {
      return call.with(List.of(value)).strict(Types.INT, v -> ((LocalTime) v[0]).get(field));
    }
    return call.with(List.of(value))
        .matching("D")
        .strict(Types.INT, v -> Casts.local(v[0]).get(field));
  }

  private static Value shift(Arguments call, TemporalUnit unit, int sign) {
    ValueType written = call.get(0).type();
    ValueType type = written.kind() == Kind.DATE && unit.isTimeBased() ? Types.TIMESTAMP : written;
    return call.strict(
            type,
            v ->
                like(
                    type,
                    Casts.local(v[0])
                        .plus(Math.multiplyExact(((Number) v[1]).longValue(), sign), unit)))
        .failing();
  }

  private static Value truncate(Arguments call) {
    TemporalUnit unit = unit(UNITS, call.constantText(0));
    ValueType type = call.get(1).type();
    return call.strict(type, v -> like(type, start(Casts.local(v[1]), unit)));
  }

  private static LocalDateTime start(LocalDateTime time, TemporalUnit unit) {
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    if (unit.equals(ChronoUnit.YEARS)) {
      return day.withDayOfYear(1);
    }
    if (unit.equals(IsoFields.QUARTER_YEARS)) {
      return day.with(IsoFields.DAY_OF_QUARTER, 1);
    }
    if (unit.equals(ChronoUnit.MONTHS)) {
      return day.withDayOfMonth(1);
    }
    return unit.equals(ChronoUnit.WEEKS) ? day.with(DayOfWeek.MONDAY) : time.truncatedTo(unit);
  }

  private static Value format(Arguments call) {
    DateTimeFormatter pattern = pattern(call.constantText(1));
    return call.strict(Types.TEXT, v -> pattern.format(Casts.local(v[0]).atOffset(ZoneOffset.UTC)))
        .failing();
  }

  private static Value toDate(Arguments call) {
    if (call.count(1, 2).size() == 1) {
      return Casts.cast(
          call.with(List.of(call.get(0), Value.constant(call.call(), Types.TEXT, "date"))));
    }
    DateTimeFormatter pattern = pattern(call.matching("TT").constantText(1));
    return call.strict(Types.DATE, v -> pattern.parse((String) v[0], LocalDate::from)).failing();
  }

  private static DateTimeFormatter pattern(String pattern) {
    if (pattern.replaceAll("'[^']*'", "").matches("[^w]*[Y%][^w]*")) {
      throw new WrongCallException(
          "write the pattern '"
              + pattern
              + "' like 'yyyy-MM-dd HH:mm:ss'. YYYY would be the year of the week");
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new WrongCallException("'" + pattern + "' is not a date pattern: " + e.getMessage(), e);
    }
  }

  private static Object like(ValueType type, LocalDateTime time) {
    return switch (type.kind()) {
      case DATE -> time.toLocalDate();
      case TIMESTAMP -> time.toInstant(ZoneOffset.UTC);
      default -> time;
    };
  }

  private static LocalDate date(Object value) {
    return Casts.local(value).toLocalDate();
  }

  private static int whole(Object value) {
    return Math.toIntExact(((Number) value).longValue());
  }
}
