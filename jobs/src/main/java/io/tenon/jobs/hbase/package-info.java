/** Loads tables into HBase, and looks keys up there for joins. */
package io.tenon.jobs.hbase;
