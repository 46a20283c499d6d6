/** Turns a pipeline into the files that Oozie, Hue and Hive read. */
package io.tenon.compiler;
