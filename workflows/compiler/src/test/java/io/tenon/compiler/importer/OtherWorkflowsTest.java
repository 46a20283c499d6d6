package io.tenon.compiler.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.compiler.model.Pipeline;
import io.tenon.jobs.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workflows that people wrote themselves. */
class OtherWorkflowsTest {
  private static final String WORKFLOW =
      """
      <workflow-app xmlns="uri:oozie:workflow:1.0" name="sales ${date}">
        <start to="clean"/>
        <action name="report"><hive2 xmlns="uri:oozie:hive2-action:1.0">
          <jdbc-url>jdbc:hive2://hive:10000/shop</jdbc-url><password>hunter2</password>
          <query>select city, total from shop.totals where dt = '${date}'</query>
          </hive2><ok to="choose"/><error to="tell"/></action>
        <action name="clean"><shell><exec>clean.sh</exec></shell><ok to="totals"/><error to="tell"/></action>
        <action name="totals"><hive xmlns="uri:oozie:hive-action:0.6">
          <prepare><delete path="/tmp/totals"/></prepare>
          <configuration><property><name>mapred.job.queue.name</name><value>etl</value></property></configuration>
          <script>hql/totals.hql</script><param>DT=${date}</param><param>DB=${db}</param>
          </hive><ok to="append"/><error to="tell"/></action>
        <action name="append"><hive><script>append.hql</script></hive><ok to="report"/><error to="tell"/></action>
        <decision name="choose"><switch><case to="copy">${1 eq 1}</case><default to="end"/></switch></decision>
        <action name="copy"><java><main-class>io.tenon.jobs.JobMain</main-class>
          <arg>select</arg><arg>--in=${input}</arg><arg>--out</arg><arg>${nameNode}/copies/${date}</arg><arg>-Dtenon.shuffle=sorted</arg>
          </java><ok to="top"/><error to="tell"/></action>
        <action name="top"><java><main-class>io.tenon.jobs.JobMain</main-class>
          <arg>sort</arg><arg>--in</arg><arg>/copies/${date}</arg><arg>--order-by</arg><arg>id</arg><arg>--force</arg><arg>--out</arg><arg>/top</arg>
          </java><ok to="mine"/><error to="tell"/></action>
        <action name="mine"><java><main-class>io.tenon.jobs.JobMain</main-class>
          <arg>select</arg><arg>--in</arg><arg>/user/${wf:user()}</arg></java><ok to="end"/><error to="tell"/></action>
        <action name="tell"><email><to>${owner}</to><subject>failed</subject><body/></email><ok to="fail"/><error to="fail"/></action>
        <kill name="fail"><message>failed</message></kill><end name="end"/>
      </workflow-app>
      """;
  private static final String COORDINATOR =
      """
      <coordinator-app xmlns="uri:oozie:coordinator:0.4" name="sales" frequency="%s" start="${start}" end="2100-01-01T00:00Z" timezone="Europe/Berlin">
        <datasets><dataset name="raw" frequency="${coord:days(1)}" initial-instance="2024-01-01T00:00Z" timezone="UTC">
          <uri-template>${nameNode}/raw/${YEAR}${MONTH}${DAY}</uri-template></dataset></datasets>
        <input-events><data-in name="in" dataset="raw"><instance>${coord:current(-1)}</instance></data-in></input-events>
        <action><workflow><app-path>/app</app-path><configuration>
          <property><name>date</name><value>%s</value></property>
          <property><name>input</name><value>${coord:dataIn('in')}</value></property>
        </configuration></workflow></action>
      </coordinator-app>
      """;
  private static final String YESTERDAY =
      "${coord:formatTime(coord:dateOffset(coord:nominalTime(), -1, 'DAY'), 'yyyy-MM-dd')}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"${coord:days(1)}, 03:00", "30 4 * * *, 06:30"})
  void hiveActionsAndTenonsBecomeStepsAndAllElseIsListed(String frequency, String runAt)
      throws IOException {
    PipelineImport imported = imported(frequency, YESTERDAY);

    assertThat(imported.files().get("pipeline.yaml").replaceAll("(?m)^#.*\n", ""))
        .isEqualTo(
            """
            name: sales
            timezone: Europe/Berlin
            run-at: %s
            first-day: 2024-06-01
            mail-to: ops@example.org
            params:
              db: shop
            steps:
              totals:
                job: sql
                file: totals.hql
                table:
                  shop.orders: hive:shop.orders
                param:
                  DT: '{day}'
                  DB: '{db}'
              report:
                job: sql
                file: report.hql
                table:
                  shop.totals: totals@0..0
                param:
                  date: '{day}'
              copy:
                job: select
                in: /raw/{day:yyyy}{day:MM}{day:dd}
                properties:
                  tenon.shuffle: sorted
              top:
                job: sort
                in: copy
                order-by: id
            """
                .formatted(runAt));
    assertThat(String.join("\n", imported.notes()))
        .contains(
            "shell node 'clean' is left out: only Tenon's",
            "hive node 'append' is left out: append.hql",
            "decision node 'choose' is left out",
            "java node 'mine' is left out: only Oozie can evaluate ${wf:user()}",
            "prepare of totals is left out",
            "password of report is left out",
            "mapred.job.queue.name is left out: it belongs in the cluster file",
            "--force of top is left out",
            "no longer fills Hive's table shop.totals",
            "report reads only the period being built",
            "copy wrote /copies/{day}",
            "wait for in");
    assertThat(imported.files().toString()).doesNotContain("hunter2");
    assertThat(
            Pipeline.read(RoundTripTest.write(imported.files(), folder.resolve("out")), Map.of())
                .steps())
        .hasSize(4);
  }

  @Test
  void aDayThatIsNotTheLastEndedIsNeverTakenForIt() throws IOException {
    PipelineImport imported = imported("${coord:days(1)}", YESTERDAY.replace("-1", "-8"));

    assertThat(imported.notes()).anyMatch(note -> note.contains("The param 'date' needs a value"));
    assertThat(imported.files().get("pipeline.yaml")).contains("DT: '{date}'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.xml | <workflow-app> | line 1, is not XML",
        "a.xml | <!DOCTYPE a [<!ENTITY b 'c'>]><a/> | DOCTYPE",
        "a.xml | <bundle-app/> | hold no workflow",
        "a.xml | <workflow-app name='w'><start to='a'/><action name='a'><pig/></action></workflow-app> | pig node 'a' is left out",
        "a.json | [{ | is not JSON",
        "a.json | {} | no export of Hue's"
      })
  void aFileThatHoldsNoPipelineIsRefusedWithTheCause(String name, String text, String cause)
      throws IOException {
    Path file = RoundTripTest.write(Map.of(name, text), folder).resolve(name);

    assertThatThrownBy(() -> PipelineImport.of(List.of(file)))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(cause);
  }

  private PipelineImport imported(String frequency, String date) throws IOException {
    RoundTripTest.write(
        Map.of(
            "workflow.xml", WORKFLOW,
            "coordinator.xml", COORDINATOR.formatted(frequency, date),
            "job.properties",
                "start=2024-06-02T01:00Z\ndb=shop\nowner=ops@example.org\nnameNode=hdfs://main\n",
            "append.hql", "insert into shop.log select 1",
            "hql/totals.hql",
                "use ${DB};\ninsert overwrite table totals partition (dt = '${DT}')\nselect city, sum(price) as total from orders where dt = '${DT}' group by city;"),
        folder);
    return PipelineImport.of(
        List.of(folder.resolve("workflow.xml"), folder.resolve("coordinator.xml")));
  }
}
