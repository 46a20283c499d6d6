/** {@code tenon doctor}: whether a cluster will run Tenon, and if not, what to change. */
package io.tenon.cli.doctor;
