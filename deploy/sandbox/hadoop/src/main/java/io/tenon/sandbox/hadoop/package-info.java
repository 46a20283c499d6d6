/** The process that holds HDFS and YARN. */
package io.tenon.sandbox.hadoop;
