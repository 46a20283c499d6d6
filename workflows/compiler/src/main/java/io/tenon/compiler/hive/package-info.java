/** Declares a pipeline's tables to Hive. */
package io.tenon.compiler.hive;
