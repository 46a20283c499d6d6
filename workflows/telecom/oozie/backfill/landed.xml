<?xml version="1.0" encoding="UTF-8"?>
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="telecom-backfill" frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="Asia/Shanghai">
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
    <property><name>concurrency</name><value>1</value></property>
    <property><name>order</name><value>FIFO</value></property>
    <property><name>throttle</name><value>12</value></property>
    <property><name>historyReach</name><value>1</value></property>
    <property><name>historyStart</name><value>2024-06-01T06:00Z</value></property>
  </parameters>
  <controls>
    <!-- The minutes that a day waits for its input. After that it is left for a rerun. -->
    <timeout>${timeout}</timeout>
    <concurrency>${concurrency}</concurrency>
    <execution>${order}</execution>
    <throttle>${throttle}</throttle>
  </controls>
  <datasets>
    <!-- Oozie fills in dates in UTC. Instances lie half a day from the runs, so that a clock
         change cannot move a run to another one. -->
    <dataset name="in_1_versions" frequency="${coord:days(1)}" initial-instance="${historyStart}" timezone="UTC">
      <uri-template>${nameNode}${warehouse}/telecom/.tenon/settled/plans/${YEAR}-${MONTH}-${DAY}</uri-template>
      <done-flag/>
    </dataset>
    <dataset name="in_2_cohort_1" frequency="${coord:days(1)}" initial-instance="2024-06-01T06:00Z" timezone="UTC">
      <uri-template>${nameNode}${warehouse}/telecom/active/dt=${YEAR}-${MONTH}-${DAY}</uri-template>
      <done-flag>_SUCCESS</done-flag>
    </dataset>
    <dataset name="in_3_cohort_1" frequency="${coord:days(1)}" initial-instance="${historyStart}" timezone="UTC">
      <uri-template>${nameNode}${warehouse}/telecom/.tenon/settled/active/${YEAR}-${MONTH}-${DAY}</uri-template>
      <done-flag/>
    </dataset>
  </datasets>
  <input-events>
    <data-in name="in_1_versions" dataset="in_1_versions">
      <start-instance>${coord:current(0 - historyReach)}</start-instance>
      <end-instance>${coord:current(-1)}</end-instance>
    </data-in>
    <data-in name="in_2_cohort_1" dataset="in_2_cohort_1">
      <instance>${coord:current(-1)}</instance>
    </data-in>
    <data-in name="in_3_cohort_1" dataset="in_3_cohort_1">
      <instance>${coord:current(-1)}</instance>
    </data-in>
    <data-in name="in_4_cohort_7" dataset="in_2_cohort_1">
      <instance>${coord:current(-7)}</instance>
    </data-in>
    <data-in name="in_5_cohort_7" dataset="in_3_cohort_1">
      <instance>${coord:current(-7)}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${application}/workflow</app-path>
      <configuration>
        <!-- The offset leads to about noon, in UTC, of the date of the local day before. -->
        <property><name>day</name><value>${coord:formatTime(coord:dateOffset(coord:nominalTime(), -6, 'HOUR'), 'yyyy-MM-dd')}</value></property>
        <property><name>backfill</name><value>true</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
