package io.tenon.jobs.job;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a {@code String} option as naming something that the job reads. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Input {
  Form value();

  /** What is read, which decides how a change in it is noticed. */
  enum Form {
    /** Avro files, or {@code hbase:TABLE} where the job allows that. */
    TABLE,
    /** Text files. */
    TEXT,
    /** One {@code .avsc} file. */
    SCHEMA,
    /** A table for each day, whose path holds {@code {day}}. The job lists the days itself. */
    DATED_TABLES
  }
}
