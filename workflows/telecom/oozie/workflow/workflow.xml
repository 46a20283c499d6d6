<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:0.5" name="telecom-${day}">
  <!-- Builds one day. Written by 'tenon compile' from the pipeline telecom.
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
      <property><name>tenon.pipeline</name><value>telecom</value></property>
      <property><name>tenon.first-day</name><value>2024-06-01</value></property>
      <property><name>tenon.timezone</name><value>Asia/Shanghai</value></property>
      <property><name>tenon.day</name><value>${day}</value></property>
      <property><name>tenon.source.steps</name><value>cities,campaign,subscribers,profiles,usage,plans,versions,active,cohort_1,cohort_7,retention_1,retention_7,located,profiled,targeted,priced,ranked</value></property>
      <property><name>tenon.source.run-at</name><value>02:00</value></property>
      <property><name>tenon.force</name><value>${force}</value></property>
      <property><name>tenon.backfill</name><value>${backfill}</value></property>
      <property><name>tenon.allow-vanished</name><value>${allowVanished}</value></property>
    </configuration>
  </global>
  <start to="fork-1"/>
  <fork name="fork-1">
    <path start="cities"/>
    <path start="campaign"/>
    <path start="subscribers"/>
    <path start="usage"/>
    <path start="plans"/>
  </fork>
  <action name="cities" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>cities</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/cities.txt</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/city.avsc</arg>
      <arg>--delimiter</arg>
      <arg>|</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/cities</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="campaign" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>campaign</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/campaign.txt</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/campaign.avsc</arg>
      <arg>--delimiter</arg>
      <arg>|</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/campaign</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="subscribers" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>subscribers</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/subscribers.txt</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/subscriber.avsc</arg>
      <arg>--delimiter</arg>
      <arg>|</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/subscribers</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="usage" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>usage</value></property>
        <property><name>tenon.step.ready.in</name><value>${landing}/usage/${day}/_SUCCESS</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/usage/${day}</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/usage.avsc</arg>
      <arg>--delimiter</arg>
      <arg>|</arg>
      <arg>--timezone</arg>
      <arg>Asia/Shanghai</arg>
      <arg>--check</arg>
      <arg>every(flow &gt;= 0)</arg>
      <arg>--check</arg>
      <arg>warn: rows &gt;= 0.5 * previous_rows</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/usage/dt=${day}</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <action name="plans" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>plans</value></property>
        <property><name>tenon.step.ready.in</name><value>${landing}/plans/${day}/_SUCCESS</value></property>
        <property><name>tenon.step.settles</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>ingest</arg>
      <arg>--in</arg>
      <arg>${landing}/plans/${day}</arg>
      <arg>--schema</arg>
      <arg>${application}/workflow/schemas/plan.avsc</arg>
      <arg>--delimiter</arg>
      <arg>|</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/plans/dt=${day}</arg>
    </java>
    <ok to="join-1"/>
    <error to="Kill"/>
  </action>
  <join name="join-1" to="fork-2"/>
  <fork name="fork-2">
    <path start="fork-3"/>
    <path start="active"/>
  </fork>
  <fork name="fork-3">
    <path start="profiles"/>
    <path start="versions"/>
    <path start="located"/>
  </fork>
  <action name="profiles" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>profiles</value></property>
        <property><name>tenon.step.undated</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>hbase-load</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/subscribers</arg>
      <arg>--key</arg>
      <arg>subscriber</arg>
      <arg>--table</arg>
      <arg>telecom_profiles</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/profiles</arg>
    </java>
    <ok to="join-3"/>
    <error to="Kill"/>
  </action>
  <action name="versions" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>versions</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>history</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/plans/dt={day}</arg>
      <arg>--key</arg>
      <arg>subscriber</arg>
      <arg>--from</arg>
      <arg>2024-06-01</arg>
      <arg>--to</arg>
      <arg>${day}</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/versions</arg>
    </java>
    <ok to="join-3"/>
    <error to="Kill"/>
  </action>
  <action name="located" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>located</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>0afe71a136e4</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/telecom/usage/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/cities</arg>
      <arg>--on</arg>
      <arg>city_id</arg>
      <arg>--strategy</arg>
      <arg>map</arg>
      <arg>--check</arg>
      <arg>matched &gt;= 0.8</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/located/dt=${day}</arg>
    </java>
    <ok to="join-3"/>
    <error to="Kill"/>
  </action>
  <join name="join-3" to="profiled"/>
  <action name="profiled" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>profiled</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>e9e156af85bc</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/telecom/located/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/profiles</arg>
      <arg>--on</arg>
      <arg>subscriber</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--strategy</arg>
      <arg>hbase</arg>
      <arg>--select</arg>
      <arg>*, date '${day}' as day</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/profiled/dt=${day}</arg>
    </java>
    <ok to="targeted"/>
    <error to="Kill"/>
  </action>
  <action name="targeted" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>targeted</value></property>
        <property><name>tenon.step.undated-inputs</name><value>right</value></property>
        <property><name>tenon.step.lineage</name><value>207d86aac5b8</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/telecom/profiled/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/campaign</arg>
      <arg>--on</arg>
      <arg>subscriber</arg>
      <arg>--type</arg>
      <arg>left-semi</arg>
      <arg>--strategy</arg>
      <arg>semi</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/targeted/dt=${day}</arg>
    </java>
    <ok to="priced"/>
    <error to="Kill"/>
  </action>
  <action name="priced" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>priced</value></property>
        <property><name>tenon.step.history-inputs</name><value>right</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>${warehouse}/telecom/targeted/dt=${day}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/versions</arg>
      <arg>--on</arg>
      <arg>subscriber</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--as-of</arg>
      <arg>day</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/priced/dt=${day}</arg>
    </java>
    <ok to="ranked"/>
    <error to="Kill"/>
  </action>
  <action name="ranked" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>ranked</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>sort</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/priced/dt=${day}</arg>
      <arg>--group-by</arg>
      <arg>city</arg>
      <arg>--order-by</arg>
      <arg>flow desc</arg>
      <arg>--top</arg>
      <arg>3</arg>
      <arg>--rank</arg>
      <arg>place</arg>
      <arg>--select</arg>
      <arg>city, place, subscriber, flow, network, segment, plan, fee</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/ranked/dt=${day}</arg>
    </java>
    <ok to="join-2"/>
    <error to="Kill"/>
  </action>
  <action name="active" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>active</value></property>
        <property><name>tenon.step.settles</name><value>true</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>aggregate</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/usage/dt=${day}</arg>
      <arg>--group-by</arg>
      <arg>subscriber</arg>
      <arg>--select</arg>
      <arg>subscriber, date '${day}' as day</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/active/dt=${day}</arg>
    </java>
    <ok to="fork-4"/>
    <error to="Kill"/>
  </action>
  <fork name="fork-4">
    <path start="cohort_1"/>
    <path start="cohort_7"/>
  </fork>
  <action name="cohort_1" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>cohort_1</value></property>
        <property><name>tenon.step.earlier.left</name><value>1,${warehouse}/telecom/active/dt=${day}</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>expand:${warehouse}/telecom/active/dt={day-1}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/active/dt=${day}</arg>
      <arg>--on</arg>
      <arg>subscriber</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--strategy</arg>
      <arg>semi</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/cohort_1/dt=${day}</arg>
    </java>
    <ok to="retention_1"/>
    <error to="Kill"/>
  </action>
  <action name="retention_1" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>retention_1</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>aggregate</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/cohort_1/dt=${day}</arg>
      <arg>--group-by</arg>
      <arg>day</arg>
      <arg>--select</arg>
      <arg>day as cohort, count(*) as size, count(right_day) as returned, round(count(right_day) / count(*), 3) as rate</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/retention_1/dt=${day}</arg>
    </java>
    <ok to="join-4"/>
    <error to="Kill"/>
  </action>
  <action name="cohort_7" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>cohort_7</value></property>
        <property><name>tenon.step.earlier.left</name><value>7,${warehouse}/telecom/active/dt=${day}</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>join</arg>
      <arg>--left</arg>
      <arg>expand:${warehouse}/telecom/active/dt={day-7}</arg>
      <arg>--right</arg>
      <arg>${warehouse}/telecom/active/dt=${day}</arg>
      <arg>--on</arg>
      <arg>subscriber</arg>
      <arg>--type</arg>
      <arg>left</arg>
      <arg>--strategy</arg>
      <arg>semi</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/cohort_7/dt=${day}</arg>
    </java>
    <ok to="retention_7"/>
    <error to="Kill"/>
  </action>
  <action name="retention_7" retry-max="${retries}" retry-interval="1">
    <java>
      <configuration>
        <property><name>tenon.step</name><value>retention_7</value></property>
      </configuration>
      <main-class>io.tenon.jobs.JobMain</main-class>
      <arg>aggregate</arg>
      <arg>--in</arg>
      <arg>${warehouse}/telecom/cohort_7/dt=${day}</arg>
      <arg>--group-by</arg>
      <arg>day</arg>
      <arg>--select</arg>
      <arg>day as cohort, count(*) as size, count(right_day) as returned, round(count(right_day) / count(*), 3) as rate</arg>
      <arg>--out</arg>
      <arg>${warehouse}/telecom/retention_7/dt=${day}</arg>
    </java>
    <ok to="join-4"/>
    <error to="Kill"/>
  </action>
  <join name="join-4" to="join-2"/>
  <join name="join-2" to="End"/>
  <kill name="Kill">
    <message>${empty wf:errorMessage(wf:lastErrorNode()) ? concat('The launcher died as it started. See why: yarn application -status ', wf:actionExternalId(wf:lastErrorNode())) : wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="End"/>
</workflow-app>
