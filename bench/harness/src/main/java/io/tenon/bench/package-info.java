/** The benchmark's command and its parts. */
@NullMarked
package io.tenon.bench;

import org.jspecify.annotations.NullMarked;
