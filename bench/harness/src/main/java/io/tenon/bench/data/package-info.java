/** The benchmark's tables, each a function of a fixed seed. */
@NullMarked
package io.tenon.bench.data;

import org.jspecify.annotations.NullMarked;
