/** Starts, finds and stops the sandbox's servers and the embedded HBase, with the JDK alone. */
package io.tenon.sandbox;
