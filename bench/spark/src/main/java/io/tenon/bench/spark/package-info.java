/** Spark SQL as a contender. */
@NullMarked
package io.tenon.bench.spark;

import org.jspecify.annotations.NullMarked;
