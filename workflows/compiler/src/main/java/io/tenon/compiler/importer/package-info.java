/** Turns an Oozie workflow and its coordinator, or Hue's export of them, into a pipeline file. */
package io.tenon.compiler.importer;
