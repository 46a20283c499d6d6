package io.tenon.cli.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenon.cli.cluster.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Checks that Oozie's launchers leave room in the queue for the masters of their jobs. */
final class MastersCheck {
  /** A stock launcher and its job's master, for each of three steps at once. */
  private static final long WANTED_MEGABYTES = 3 * (2048 + 2048);

  private MastersCheck() {}

  static void check(Cluster cluster, Findings findings) {
    findings.advise(
        "masters",
        "if that room is small, set oozie.launcher.queue under properties to another queue, or have this one's maximum-am-resource-percent raised.",
        () -> describe(cluster));
  }

  private static String describe(Cluster cluster) {
    if (!cluster
        .properties()
        .getOrDefault("oozie.launcher.queue", cluster.queue())
        .equals(cluster.queue())) {
      return "launchers have a queue of their own";
    }
    String name = HadoopChecks.leaf(cluster.queue());
    JsonNode scheduler = scheduler(cluster.configuration());
    Findings.expect(
        !scheduler.isMissingNode(),
        "No resource manager shows its scheduler at yarn.resourcemanager.webapp.address, so the queue's room for application masters is not known.");
    for (JsonNode queue : scheduler.findParents("AMResourceLimit")) {
      if (queue.path("queueName").asText().equals(name)) {
        long room = queue.at("/AMResourceLimit/memory").asLong();
        String found = name + " has " + room + " MB for application masters";
        Findings.expect(
            room == 0 || room >= WANTED_MEGABYTES,
            found + ". Where launchers fill that, each runs its step on one core.");
        return room == 0 ? "YARN has not yet worked out the queue's limit" : found;
      }
    }
    return "YARN shows no limit on the queue's application masters";
  }

  /** Only the web interface shows that limit. It is a missing node if none answers. */
  private static JsonNode scheduler(Configuration site) {
    YarnConfiguration yarn = new YarnConfiguration(site);
    boolean secure = YarnConfiguration.useHttps(yarn);
    String key =
        secure ? YarnConfiguration.RM_WEBAPP_HTTPS_ADDRESS : YarnConfiguration.RM_WEBAPP_ADDRESS;
    List<String> keys =
        HAUtil.isHAEnabled(yarn)
            ? HAUtil.getRMHAIds(yarn).stream().map(id -> key + "." + id).toList()
            : List.of(key);
    ObjectMapper json = new ObjectMapper();
    for (String address :
        keys.stream()
            .map(yarn::get)
            .filter(given -> given != null && !given.startsWith("0.0.0.0"))
            .toList()) {
      URI page =
          URI.create((secure ? "https://" : "http://") + address + "/ws/v1/cluster/scheduler");
      try (InputStream in = open(page)) {
        return json.readTree(in);
      } catch (IOException | AuthenticationException expected) {
        // The other resource manager may answer.
      }
    }
    return json.missingNode();
  }

  private static InputStream open(URI page) throws IOException, AuthenticationException {
    HttpURLConnection connection =
        new AuthenticatedURL().openConnection(page.toURL(), new AuthenticatedURL.Token());
    connection.setRequestProperty("Accept", "application/json");
    return connection.getInputStream();
  }
}
