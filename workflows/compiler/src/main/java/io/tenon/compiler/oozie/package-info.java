/** Writes a pipeline as an Oozie workflow, its two coordinators, and their properties. */
package io.tenon.compiler.oozie;
