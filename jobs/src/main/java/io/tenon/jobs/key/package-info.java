/** The one order-preserving key encoding, which serves sorting, partitioning, hashing and HBase. */
package io.tenon.jobs.key;
