package io.tenon.jobs.expr;

import io.tenon.jobs.settings.ExtraJar;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A function of a row that another library computes, on values of the classes that {@link Kind}
 * names.
 */
public interface ExternalFunction extends Serializable, ExtraJar.User {
  /** The function, ready for one thread. */
  interface Instance {
    /**
     * The array is reused. A value that cannot be computed is an {@link IllegalArgumentException}.
     */
    @Nullable Object apply(@Nullable Object[] arguments);
  }

  /** Called when the first row needs it, so that a function that is never used loads nothing. */
  Instance open();

  /** Whether the same arguments always give the same value. */
  boolean isDeterministic();

  @Override
  default ExtraJar extraJar() {
    return ExtraJar.SQL;
  }
}
