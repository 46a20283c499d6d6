/** Runs processes, and reads what they used from Linux's /proc. */
@NullMarked
package io.tenon.bench.measure;

import org.jspecify.annotations.NullMarked;
