/** The process that holds Oozie. */
package io.tenon.sandbox.oozie;
