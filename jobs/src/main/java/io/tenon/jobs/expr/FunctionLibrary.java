package io.tenon.jobs.expr;

import io.tenon.jobs.settings.ExtraJar;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * The functions that SQL has beyond Tenon's own. They are in a jar of their own, which is loaded
 * only for a name that Tenon does not know.
 */
public interface FunctionLibrary {
  /** A checked call, and whether its value depends on the zone. */
  record Call(Expr expr, boolean readsClock) {}

  /** The functions of one row that give the same value on every run. */
  Set<String> names();

  /** Arguments that do not suit the function are a wrong call. */
  Call call(String name, List<Expr> arguments, ZoneId zone);

  static Optional<FunctionLibrary> load() {
    return ExtraJar.SQL
        .location()
        .flatMap(
            present ->
                ServiceLoader.load(FunctionLibrary.class, FunctionLibrary.class.getClassLoader())
                    .findFirst());
  }
}
