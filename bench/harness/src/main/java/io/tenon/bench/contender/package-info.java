/** The contenders, and each job in their own words. */
@NullMarked
package io.tenon.bench.contender;

import org.jspecify.annotations.NullMarked;
