/** The commands that deploy, schedule, backfill, rerun and kill a pipeline on a cluster. */
package io.tenon.cli.operate;
