/**
 * Tables at rest: Avro container files, the manifests that describe them, and how both are read.
 */
package io.tenon.jobs.table;
