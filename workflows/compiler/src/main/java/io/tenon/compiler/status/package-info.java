/** The state of a pipeline's days, and the work that follows from it, read from stored records. */
package io.tenon.compiler.status;
