/** Checksums of results, and what they should be, worked out with Avro's library alone. */
@NullMarked
package io.tenon.bench.answer;

import org.jspecify.annotations.NullMarked;
