package io.tenon.jobs.expr;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.row.Schemas;
import io.tenon.jobs.settings.ExtraJar;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Checks terms against a schema, which gives typed expressions, and compiles those to kernels. */
final class ExprCompiler {
  private static final Set<String> CLOCKS = Set.of("now", "current_date", "current_timestamp");
  private static final Map<String, Function<Arguments, Value>> FUNCTIONS = functions();

  /** One expression in its three forms. */
  private record Checked(Term term, Expr expr, Value value) {}

  private final ZoneId zone;

  ExprCompiler(ZoneId zone) {
    this.zone = zone;
  }

  private static Map<String, Function<Arguments, Value>> functions() {
    Map<String, Function<Arguments, Value>> all = new TreeMap<>();
    Comparisons.register(all);
    Conditionals.register(all);
    Arithmetic.register(all);
    NumberFunctions.register(all);
    TextFunctions.register(all);
    Patterns.register(all);
    DateFunctions.register(all);
    Nested.register(all);
    Calls.register(all);
    all.put(SharedKey.FUNCTION, SharedKey::compile);
    all.put(":cast", Casts::cast);
    all.put(":try_cast", Casts::cast);
    return all;
  }

  /** Finds the term's names and types, and tells {@code clock} if it reads it. */
  Expr bind(Term term, Schema schema, Clock clock) {
    Checked checked = check(term, schema);
    if (checked.value().readsClock()) {
      clock.markRead();
    }
    return checked.expr();
  }

  /** Checks a call of typed arguments. */
  Expr call(String function, List<Expr> arguments) {
    return check(new Expr.Call(function, arguments, Types.NULL, false)).expr();
  }

  Value compile(Expr expr) {
    return check(expr).value();
  }

  /** The expression as it would be written. */
  static Term term(Expr expr) {
    return new ExprCompiler(ZoneOffset.UTC).check(expr).term();
  }

  private Checked check(Term term, Schema schema) {
    if (term instanceof Term.Literal literal) {
      return check(new Expr.Literal(literal.value(), Types.of(literal.value())));
    }
    if (term instanceof Term.Name name) {
      Schema.Field field =
          Schemas.find(schema, name.name())
              .orElseThrow(
                  () -> unknownColumn(schema, name.name(), " (text goes in single quotes)"));
      return column(term, Expr.Column.of(field));
    }
    Term.Call call = DateFunctions.withoutIntervals((Term.Call) term);
    Optional<FunctionLibrary> library =
        libraryOf(call); // An unknown function is the mistake, whatever its arguments are.
    List<Checked> arguments = new ArrayList<>();
    for (Term argument : call.arguments()) {
      arguments.add(check(argument, schema));
    }
    return library.isPresent() ? borrow(library.get(), call, arguments) : apply(call, arguments);
  }

  private Checked borrow(FunctionLibrary library, Term.Call call, List<Checked> arguments) {
    HiveSpellings.checkRegexArguments(call);
    FunctionLibrary.Call found =
        library.call(call.name(), arguments.stream().map(Checked::expr).toList(), zone);
    Value value = compile(found.expr());
    boolean readsClock =
        found.readsClock()
            || arguments.stream().anyMatch(argument -> argument.value().readsClock());
    return new Checked(
        call, found.expr(), new Value(call, value.type(), value.kernel(), false, true, readsClock));
  }

  private Checked check(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      Term term = new Term.Literal(literal.value());
      return new Checked(term, expr, Value.constant(term, literal.type(), literal.value()));
    }
    if (expr instanceof Expr.Column column) {
      return column(new Term.Name(column.name()), column);
    }
    Expr.Call call = (Expr.Call) expr;
    List<Checked> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(check(argument));
    }
    return apply(
        (Term.Call) Term.call(call.function(), arguments.stream().map(Checked::term).toList()),
        arguments);
  }

  private static Checked column(Term term, Expr.Column column) {
    int position = column.position();
    return new Checked(
        term, column, Value.read(term, column.type(), (in, rows, count) -> in.column(position)));
  }

  private Checked apply(Term.Call call, List<Checked> arguments) {
    Value value =
        requireNonNull(FUNCTIONS.get(call.name()))
            .apply(new Arguments(call, arguments.stream().map(Checked::value).toList(), zone));
    List<Expr> typed = arguments.stream().map(Checked::expr).toList();
    return new Checked(
        call, new Expr.Call(call.name(), typed, value.type(), value.canFail()), value);
  }

  /** Whether a call can only be of a function of the {@link FunctionLibrary}. */
  static boolean isBorrowed(Term.Call call) {
    return !FUNCTIONS.containsKey(call.name())
        && call.name().matches("\\w+")
        && !AggregateSelect.isAggregate(call)
        && !CLOCKS.contains(call.name());
  }

  /** The library, if the function is one of its and not Tenon's own. An unknown one is refused. */
  static Optional<FunctionLibrary> libraryOf(Term.Call call) {
    if (FUNCTIONS.containsKey(call.name())) {
      return Optional.empty();
    }
    Optional<FunctionLibrary> library =
        isBorrowed(call) ? FunctionLibrary.load() : Optional.empty();
    Set<String> borrowed = library.map(FunctionLibrary::names).orElse(Set.of());
    if (!borrowed.contains(call.name())) {
      throw unknown(call, borrowed);
    }
    return library;
  }

  static Schema.Field column(Schema schema, String name) {
    return Schemas.find(schema, name).orElseThrow(() -> unknownColumn(schema, name, ""));
  }

  private static WrongCallException unknownColumn(Schema schema, String name, String unlessNear) {
    if (CLOCKS.contains(name.toLowerCase(Locale.ROOT))) {
      return clock(name);
    }
    List<String> names = Schemas.names(schema);
    return new WrongCallException(
        "unknown column '"
            + name
            + "'"
            + (Near.name(name, names).isPresent() ? "" : unlessNear)
            + ". "
            + Near.hint(name, names, "columns"));
  }

  private static WrongCallException unknown(Term.Call call, Set<String> borrowed) {
    String name = call.name();
    if (CLOCKS.contains(name)) {
      return clock(name);
    }
    if (AggregateSelect.isAggregate(call)) {
      return new WrongCallException(
          call.describe()
              + " is an aggregate. It belongs in the --select of an aggregate job, and not inside another");
    }
    if (name.equals(":interval")) {
      return new WrongCallException(
          "an interval can only be added to a date or a timestamp, or taken from one");
    }
    List<String> known =
        Stream.concat(FUNCTIONS.keySet().stream(), borrowed.stream())
            .filter(key -> key.matches("\\w+"))
            .toList();
    return new WrongCallException(
        "unknown function '"
            + name
            + "'. "
            + Near.name(name, known)
                .map(near -> "Did you mean '" + near + "'?")
                .orElse(
                    borrowed.isEmpty()
                        ? "If SQL has it, put "
                            + ExtraJar.SQL.fileName()
                            + " beside Tenon's own jar"
                        : "docs/expressions.md lists them"));
  }

  private static WrongCallException clock(String name) {
    return new WrongCallException(
        name + " is not supported, because a rerun would give other rows. Write the date itself");
  }
}
