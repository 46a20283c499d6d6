package io.tenon.jobs.operator;

import io.tenon.jobs.settings.ExtraJar;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that another library computes. A reducer gives it all of a group's values in one
 * order, so its result is the same however the work was split.
 */
public interface ExternalAggregate extends Serializable, ExtraJar.User {
  /** The state of one group. */
  interface State {
    /** Takes a value that is not null. */
    void add(Object value);

    /**
     * More values may follow. One that cannot be computed is an {@link IllegalArgumentException}.
     */
    @Nullable Object result();
  }

  /** Makes empty states, for one thread. */
  Supplier<State> open();

  @Override
  default ExtraJar extraJar() {
    return ExtraJar.SQL;
  }
}
