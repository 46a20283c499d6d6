/** {@code tenon init}: a first pipeline for a user's own files. */
package io.tenon.cli.init;
