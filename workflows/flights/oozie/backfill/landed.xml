<?xml version="1.0" encoding="UTF-8"?>
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="flights-backfill" frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="America/New_York">
  <!-- Each run builds the local day before it. Written by 'tenon compile'.
       There are no output events, since a rerun would delete them: published days must stay. -->
  <parameters>
    <property><name>start</name></property>
    <property><name>end</name></property>
    <property><name>application</name></property>
    <property><name>warehouse</name></property>
    <property><name>pipelineFolder</name></property>
    <property><name>landing</name></property>
    <property><name>timeout</name><value>2880</value></property>
    <property><name>concurrency</name><value>2</value></property>
    <property><name>order</name><value>FIFO</value></property>
    <property><name>throttle</name><value>400</value></property>
  </parameters>
  <controls>
    <!-- The minutes that a day waits for its input. After that it is left for a rerun. -->
    <timeout>${timeout}</timeout>
    <concurrency>${concurrency}</concurrency>
    <execution>${order}</execution>
    <throttle>${throttle}</throttle>
  </controls>
  <action>
    <workflow>
      <app-path>${application}/workflow</app-path>
      <configuration>
        <!-- The offset leads to about noon, in UTC, of the date of the local day before. -->
        <property><name>day</name><value>${coord:formatTime(coord:dateOffset(coord:nominalTime(), -19, 'HOUR'), 'yyyy-MM-dd')}</value></property>
        <property><name>backfill</name><value>true</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
