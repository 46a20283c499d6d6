/**
 * The {@code join} job. {@link io.tenon.jobs.join.JoinOutput} alone decides which rows come out;
 * the strategies only decide how rows meet.
 */
package io.tenon.jobs.join;
