package io.tenon.jobs.hbase;

import java.io.Serializable;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A range of pages that a reducer has written, which becomes one region.
 *
 * @param firstKey in hexadecimal, which sorts as the bytes do
 * @param file its HFile, unless the load is by puts
 */
record Region(String firstKey, @Nullable URI file, long largestKeyBytes) implements Serializable {}
