package io.tenon.cli.cluster;

import io.tenon.cli.console.Terminal;
import io.tenon.jobs.error.RunFailedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** A cluster's Oozie server. Its failures become messages that say what was being tried. */
public final class Oozie {
  private static final int PAGE = 500;
  private static final int READ_ATTEMPTS = 4;

  /** A server that is restarted is back by then. */
  private static final Duration LONGEST_ABSENCE = Duration.ofMinutes(5);

  /** One request. */
  public interface Call<T> {
    T to(OozieClient client) throws OozieClientException;
  }

  /** One request that has no answer. */
  public interface Order {
    void to(OozieClient client) throws OozieClientException;
  }

  private final OozieClient client;
  private final String url;
  private final String user;

  public Oozie(Cluster cluster) throws IOException {
    // The cache would leave a token file in the user's home for each server.
    System.getProperties().putIfAbsent(AuthOozieClient.USE_AUTH_TOKEN_CACHE_SYS_PROP, "false");
    // The client sets no limits of its own, and would wait for ever on a server that hangs.
    System.getProperties().putIfAbsent("sun.net.client.defaultConnectTimeout", "20000");
    System.getProperties().putIfAbsent("sun.net.client.defaultReadTimeout", "300000");
    url = cluster.oozie();
    user = Cluster.user();
    client =
        new AuthOozieClient(url) {
          /** The client's own retries print a stack trace. */
          @Override
          protected HttpURLConnection createRetryableConnection(URL address, String method)
              throws IOException {
            try {
              return createConnection(address, method);
            } catch (OozieClientException refused) {
              throw new IOException(refused.getMessage(), refused);
            }
          }
        };
  }

  /** Fails now if the server cannot be reached, before anything is uploaded for it. */
  public void check() {
    order("answer", OozieClient::validateWSVersion);
  }

  public <T> T call(String purpose, Call<T> call) {
    try {
      return call.to(client);
    } catch (OozieClientException failure) {
      throw new RunFailedException(describe(purpose, failure), failure);
    }
  }

  public void order(String purpose, Order order) {
    call(
        purpose,
        oozie -> {
          order.to(oozie);
          return purpose;
        });
  }

  /**
   * A question, which is safe to ask again: neither a lost answer nor a restart ends a long watch.
   */
  private <T> T read(String purpose, Call<T> call) {
    Instant limit = Instant.now().plus(LONGEST_ABSENCE);
    for (int attempt = 1; ; attempt++) {
      try {
        return call.to(client);
      } catch (OozieClientException failure) {
        if (attempt >= READ_ATTEMPTS && (!isUnreachable(failure) || Instant.now().isAfter(limit))) {
          throw new RunFailedException(describe(purpose, failure), failure);
        }
        if (attempt == READ_ATTEMPTS) {
          Terminal.shared().say("Oozie does not answer. Waiting for it, for up to five minutes.");
        }
        Pause.forMillis(1000L * Math.min(attempt, READ_ATTEMPTS));
      }
    }
  }

  public String submit(Map<String, String> properties) {
    return call("start the job", oozie -> oozie.run(properties(properties)));
  }

  /** A job that has ended meanwhile is as good as killed. */
  public void kill(String id) {
    try {
      order("kill " + id, oozie -> oozie.kill(id));
    } catch (RunFailedException refused) {
      if (!read("show " + id, oozie -> oozie.getStatus(id))
          .matches("KILLED|FAILED|SUCCEEDED|DONEWITHERROR")) {
        throw refused;
      }
    }
  }

  /** Oozie expands one property inside another when a job is submitted, but not in an update. */
  public Properties properties(Map<String, String> values) {
    Properties properties = new Properties();
    Configuration expanding = new Configuration(false);
    values.forEach(expanding::set);
    values.keySet().forEach(name -> properties.setProperty(name, expanding.get(name)));
    properties.setProperty(OozieClient.USER_NAME, user);
    return properties;
  }

  public WorkflowJob workflow(String id) {
    return read("show " + id, oozie -> oozie.getJobInfo(id));
  }

  /** A coordinator with its properties and all of its actions. */
  public CoordinatorJob coordinator(String id) {
    return read("show " + id, oozie -> oozie.getCoordJobInfo(id, null, 1, 100_000));
  }

  /** This user's coordinators that match a filter, newest first, without their actions. */
  List<CoordinatorJob> coordinators(String filter) {
    return pages(
        start -> oozie -> oozie.getCoordJobsInfo("user=" + user + ";" + filter, start, PAGE));
  }

  /** This user's workflows that match a filter, newest first, without their actions. */
  List<WorkflowJob> workflows(String filter) {
    return pages(start -> oozie -> oozie.getJobsInfo("user=" + user + ";" + filter, start, PAGE));
  }

  /** A job's properties, which Oozie returns as a Hadoop configuration file. */
  public static Configuration propertiesOf(String xml) {
    Configuration properties = new Configuration(false);
    properties.addResource(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
    return properties;
  }

  /** An instant as Oozie reads it. */
  public static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.MINUTES).toString().replace(":00Z", "Z");
  }

  /**
   * The id of the coordinator that started it. A parent is one of its actions, as in {@code ID@3}.
   */
  public static Optional<String> coordinatorOf(WorkflowJob job) {
    return Optional.ofNullable(job.getParentId())
        .filter(parent -> parent.contains("@"))
        .map(parent -> parent.replaceFirst("@\\d+$", ""));
  }

  /** Why a workflow did not succeed, in the words of the action that failed if one did. */
  public static String whyStopped(WorkflowJob job) {
    Optional<String> failure =
        job.getActions().stream()
            .filter(
                action ->
                    !action.getType().startsWith(":")
                        && action.getStatus() != WorkflowAction.Status.OK)
            .filter(action -> action.getErrorMessage() != null)
            .findFirst()
            .map(
                action ->
                    action.getErrorMessage().contains(" Rerun: ")
                        ? action.getErrorMessage()
                        : action.getName() + " failed: " + action.getErrorMessage());
    if (job.getStatus() == WorkflowJob.Status.SUSPENDED) {
      return failure.map(cause -> cause + "\n").orElse("")
          + "The workflow is suspended. To go on: oozie job -resume "
          + job.getId()
          + coordinatorOf(job).map(id -> ", and the same for its coordinator " + id).orElse("");
    }
    return failure.orElse(
        "The workflow "
            + job.getId()
            + " is "
            + job.getStatus()
            + ". See: oozie job -log "
            + job.getId());
  }

  private <T> List<T> pages(IntFunction<Call<List<T>>> pageFrom) {
    List<T> all = new ArrayList<>();
    List<T> page;
    do {
      page = read("list its jobs", pageFrom.apply(all.size() + 1));
      all.addAll(page);
    } while (page.size() == PAGE);
    return all;
  }

  private String describe(String purpose, OozieClientException failure) {
    return isUnreachable(failure)
        ? "Cannot reach Oozie at " + url + ". Check the address, and that it is running."
        : "Oozie at " + url + " would not " + purpose + ": " + failure.getMessage();
  }

  private static boolean isUnreachable(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof ConnectException
        || failure instanceof UnknownHostException
        || (cause != null && isUnreachable(cause));
  }
}
