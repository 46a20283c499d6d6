/** The jobs as the books teach them: avro-mapred, GenericRecord and Hadoop's defaults. */
@NullMarked
package io.tenon.bench.textbook;

import org.jspecify.annotations.NullMarked;
