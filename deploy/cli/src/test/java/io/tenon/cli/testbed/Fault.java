package io.tenon.cli.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Something that goes wrong in a cluster for a while. */
enum Fault {
  NODE_MANAGER,
  DATA_NODE,
  REGION_SERVER,
  NAME_NODE,
  RESOURCE_MANAGER,
  OOZIE,
  CUT_OFF_HOST;

  /** Long enough for YARN and HBase to give a host up. */
  private static final Duration CUT = Duration.ofSeconds(40);

  /** Returns the host that it struck, once that is mended. */
  String strike(Testbed testbed, Random random) throws IOException, InterruptedException {
    String host = victim(testbed, random);
    if (this == CUT_OFF_HOST) {
      testbed.network.cutOff(host);
      Thread.sleep(CUT.toMillis());
      testbed.network.reconnect(host);
    } else {
      testbed.daemon(name().replace("_", "").toLowerCase(Locale.ROOT), host).kill();
      Thread.sleep(5_000 + random.nextInt(10_000));
    }
    testbed.revive();
    return host;
  }

  private String victim(Testbed testbed, Random random) throws IOException {
    return switch (this) {
      case NAME_NODE -> testbed.activeNameNode();
      case RESOURCE_MANAGER -> testbed.activeResourceManager();
      case OOZIE -> Testbed.EDGE;
      default -> busyWorker(testbed, random.nextInt(1 << 20));
    };
  }

  /** One that runs a launcher or a job's master, if any does. */
  private static String busyWorker(Testbed testbed, int choice) throws IOException {
    List<String> busy = new ArrayList<>();
    for (JsonNode application : testbed.applications()) {
      if (application.get("state").asText().equals("RUNNING")
          && application.has("amHostHttpAddress")) {
        busy.add(application.get("amHostHttpAddress").asText().split(":")[0]);
      }
    }
    List<String> hosts = busy.isEmpty() ? testbed.workers : busy;
    return hosts.get(choice % hosts.size());
  }
}
