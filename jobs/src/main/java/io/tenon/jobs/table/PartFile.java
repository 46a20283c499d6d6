package io.tenon.jobs.table;

import java.io.Serializable;

/** One Avro file that a job wrote. The name is relative to its table's folder. */
public record PartFile(String name, long rows, long bytes) implements Serializable {}
