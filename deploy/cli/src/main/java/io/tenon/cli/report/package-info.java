/** {@code tenon report}: a pipeline's days as one self-contained page. */
package io.tenon.cli.report;
