<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:0.5" name="flights-${day}">
  <!-- Builds one day. Written by 'tenon compile' from the pipeline flights.
       Each action's arguments are those of the tenon command. One that starts with 'expand:'
       is percent-encoded, and may name a day as in {day-7:yyyyMMdd}. -->
  <parameters>
    <property><name>day</name></property>
    <property><name>application</name></property>
    <property><name>warehouse</name></property>
    <property><name>pipelineFolder</name></property>
    <property><name>landing</name></property>
    <property><name>allowVanished</name><value>false</value></property>
    <property><name>backfill</name><value>false</value></property>
    <property><name>force</name><value>false</value></property>
    <property><name>queueName</name><value>default</value></property>
    <property><name>retries</name><value>2</value></property>
  </parameters>
  <global>
    <job-tracker>${jobTracker}</job-tracker>
    <name-node>${nameNode}</name-node>
    <configuration>
      <property><name>mapreduce.job.queuename</name><value>${queueName}</value></property>
      <property><name>oozie.job.launch.time</name><value>1</value></property>
      <property><name>tenon.pipeline</name><value>flights</value></property>
      <property><name>tenon.first-day</name><value>2013-01-01</value></property>
      <property><name>tenon.timezone</name><value>America/New_York</value></property>
      <property><name>tenon.day</name><value>${day}</value></property>
      <property><name>tenon.source.steps</name><value>airlines,planes,fleet,pacific,flights,named,equipped,westward,worst</value></property>
      <property><name>tenon.source.run-at</name><value>02:00</value></property>
      <property><name>tenon.force</name><value>${force}</value></property>
      <property><name>tenon.backfill</name><value>${backfill}</value></property>
      <property><name>tenon.allow-vanished</name><value>${allowVanished}</value></property>
    </configuration>
  </global>
  <start to="fork-1"/>
  <fork name="fork-1">
    <path start="airlines"/>
    <path start="planes"/>
    <path start="pacific"/>
    <path start="flights"/>
  </fork>
  <action name="airlines" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>airlines</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/airlines.csv</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/airline.avsc</arg>
      <arg>--check</arg>
      <arg>unique(carrier)</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/airlines</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="planes" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>planes</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/planes.csv</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/plane.avsc</arg>
      <arg>--null-text</arg>
      <arg>NA</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/planes</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="pacific" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>pacific</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/airports.csv</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/airport.avsc</arg>
      <arg>--null-text</arg>
      <arg>NA</arg>
      <arg>--where</arg>
      <arg>tzone = 'America/Los_Angeles'</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/pacific</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="flights" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>flights</value></property>
        <property><name>tenon.step.ready.in</name><value>${landing}/flights/${day}/_SUCCESS</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/flights/${day}</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/flight.avsc</arg>
      <arg>--null-text</arg>
      <arg>NA</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/flights/dt=${day}</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <join name="join-1" to="fork-2"/>
  <fork name="fork-2">
    <path start="fleet"/>
    <path start="named"/>
  </fork>
  <action name="fleet" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>fleet</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>hbase-load</arg>
      <arg>--in</arg>
      <arg>${warehouse}/flights/planes</arg>
      <arg>--key</arg>
      <arg>tailnum</arg>
      <arg>--table</arg>
      <arg>flights_fleet</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/fleet</arg>
    </java>
    <ok to="join-2"/>
    <error to="Kill"/>
  </action>
  <action name="named" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>named</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>1295daa3bc90</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/flights/flights/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/flights/airlines</arg>
      <arg>--on</arg>
      <arg>carrier</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--strategy</arg>
      <arg>map</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/named/dt=${day}</arg>
    </java>
    <ok to="join-2"/>
    <error to="Kill"/>
  </action>
  <join name="join-2" to="equipped"/>
  <action name="equipped" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>equipped</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>ce4c91522d29</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/flights/named/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/flights/fleet</arg>
      <arg>--on</arg>
      <arg>tailnum</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--strategy</arg>
      <arg>hbase</arg>
      <arg>--right-prefix</arg>
      <arg>plane_</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/equipped/dt=${day}</arg>
    </java>
    <ok to="westward"/>
    <error to="Kill"/>
  </action>
  <action name="westward" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>westward</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>56fbebdda465</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/flights/equipped/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/flights/pacific</arg>
      <arg>--on</arg>
      <arg>dest=faa</arg>
      <arg>--type</arg>
      <arg>left-semi</arg>
      <arg>--strategy</arg>
      <arg>semi</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/westward/dt=${day}</arg>
    </java>
    <ok to="worst"/>
    <error to="Kill"/>
  </action>
  <action name="worst" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>worst</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>sort</arg>
      <arg>--in</arg>
      <arg>${warehouse}/flights/westward/dt=${day}</arg>
      <arg>--group-by</arg>
      <arg>origin</arg>
      <arg>--order-by</arg>
      <arg>dep_delay desc</arg>
      <arg>--top</arg>
      <arg>10</arg>
      <arg>--rank</arg>
      <arg>place</arg>
      <arg>--select</arg>
      <arg>origin, place, dep_delay, dest, name as airline, flight, model, seats</arg>
      <arg>--out</arg>
      <arg>${warehouse}/flights/worst/dt=${day}</arg>
    </java>
    <ok to="End"/>
    <error to="Kill"/>
  </action>
  <kill name="Kill">
    <message>${empty wf:errorMessage(wf:lastErrorNode()) ? concat('The launcher died as it started. See why: yarn application -status ', wf:actionExternalId(wf:lastErrorNode())) : wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="End"/>
</workflow-app>
