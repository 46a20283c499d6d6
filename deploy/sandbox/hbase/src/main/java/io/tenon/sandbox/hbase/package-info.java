/** The process that holds ZooKeeper and HBase. */
package io.tenon.sandbox.hbase;
