/** SQL expressions over rows: how they are read, checked against a schema, and evaluated. */
package io.tenon.jobs.expr;
