/** The job that keeps some rows and columns of a table, with no shuffle. */
package io.tenon.jobs.select;
