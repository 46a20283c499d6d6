package io.tenon.jobs.ingest.value;

/** Why a row is rejected. It has no stack trace, so that many rejects stay cheap. */
public final class BadValueException extends Exception {
  private final String column;

  public BadValueException(String reason) {
    this(reason, "");
  }

  private BadValueException(String reason, String column) {
    super(reason, null, false, false);
    this.column = column;
  }

  /** The same fault, seen from the record whose field {@code name} holds the value. */
  public BadValueException in(String name) {
    return new BadValueException(reason(), column.isEmpty() ? name : name + "." + column);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** The path to the value, or empty where the row as a whole is at fault. */
  public String column() {
    return column;
  }
}
