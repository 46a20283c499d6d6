package io.tenon.cli.doctor;

import io.tenon.cli.cluster.Cluster;
import io.tenon.cli.cluster.ClusterOption;
import io.tenon.jobs.error.RunFailedException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tenon doctor}. */
@Command(
    name = "doctor",
    description = "Checks a cluster's services, versions and permissions, and says what to fix.",
    footer = "%nExample: tenon doctor --cluster prod.yaml")
public final class DoctorCommand implements Callable<Integer> {
  @Mixin private ClusterOption option = new ClusterOption();

  @Override
  public Integer call() throws IOException {
    Cluster cluster = option.required();
    Findings findings = new Findings(System.out);
    HadoopChecks hadoop = new HadoopChecks(cluster, findings);
    hadoop.checkUser();
    hadoop.checkFiles();
    hadoop.checkYarn();
    new OozieChecks(cluster, findings).check();
    MastersCheck.check(cluster, findings);
    HBaseCheck.check(cluster, findings);
    if (findings.faults() > 0) {
      throw new RunFailedException(
          findings.faults() + (findings.faults() == 1 ? " check" : " checks") + " failed.");
    }
    return 0;
  }
}
