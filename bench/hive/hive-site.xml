<?xml version="1.0" encoding="UTF-8"?>
<!-- Hive as the benchmark's peer. Its optimizer, vectorization and map joins are on by default. -->
<configuration>
  <!-- A metastore inside the session, in its working folder. -->
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.server2.logging.operation.enabled</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
  <!-- No hadoop command is installed, and the session's warm JVM is the cheaper place anyway. -->
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <!-- Hive's containers run on Java 8, which refuses the options that a node on Java 17 would add. -->
  <property><name>mapreduce.jvm.add-opens-as-default</name><value>false</value></property>
  <!-- Every run computes its result. -->
  <property><name>hive.query.results.cache.enabled</name><value>false</value></property>
  <!-- Off by default, and advised by Hive's manual. -->
  <property><name>hive.stats.fetch.column.stats</name><value>true</value></property>
  <property><name>hive.exec.parallel</name><value>true</value></property>
  <!-- Queries 11, 15 and 22 join a single row to a table. -->
  <property><name>hive.strict.checks.cartesian.product</name><value>false</value></property>
  <!-- It would look only once a second whether a job has ended. -->
  <property><name>hive.exec.counters.pull.interval</name><value>250</value></property>
</configuration>
