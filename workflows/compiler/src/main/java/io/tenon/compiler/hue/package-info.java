/** Writes an Oozie application as the documents that Hue's editor imports. */
package io.tenon.compiler.hue;
