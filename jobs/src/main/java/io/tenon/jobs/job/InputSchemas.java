package io.tenon.jobs.job;

import java.io.IOException;
import org.apache.avro.Schema;

/** The schemas of a job's inputs: of files in a run, of earlier steps in a pipeline's check. */
public interface InputSchemas {
  /** The schema of the table, or in the schema file, that the option {@code flag} names. */
  Schema of(String flag) throws IOException;
}
