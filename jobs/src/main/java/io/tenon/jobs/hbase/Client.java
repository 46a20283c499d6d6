package io.tenon.jobs.hbase;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.TransientException;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.ClientTokenUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * One connection to HBase, made on first use. Requests run in turn on a thread of its own, so that
 * one deadline covers all of the client library's nested retries, and the caller can work
 * meanwhile. A request that HBase refuses ends the run, and any other failure the attempt.
 */
final class Client implements Closeable {
  /** Making, filling and dropping a table may take this many times as long as a lookup. */
  private static final int PATIENCE_WITH_TABLES = 10;

  private final Configuration configuration;
  private final Duration timeout;
  private final User user;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Client::daemon);
  private @Nullable Connection connection;
  private boolean closed;

  /** Something to do with the connection. */
  interface Request<T> {
    T send(Connection connection) throws IOException;
  }

  /** Something to do with a table or with HBase's administration. */
  interface Use<R, T> {
    T apply(R resource) throws IOException;
  }

  Client(Configuration job) throws IOException {
    configuration = ClientSettings.forClient(job);
    timeout = Settings.of(job::get).hbaseTimeout();
    user = Identity.of(configuration);
  }

  /** A client for the driver, which also makes {@code job} name the HBase for its tasks. */
  static Client ofDriver(Configuration job, HBaseSite site) throws IOException {
    ClientSettings.prepare(job, site);
    return new Client(job);
  }

  static <T> Request<T> asAdmin(Use<Admin, T> use) {
    return hbase -> {
      try (Admin admin = hbase.getAdmin()) {
        return use.apply(admin);
      }
    };
  }

  static <T> Request<T> onTable(TableName name, Use<Table, T> use) {
    return hbase -> {
      try (Table table = hbase.getTable(name)) {
        return use.apply(table);
      }
    };
  }

  <T> Future<T> start(Request<T> request) {
    return worker.submit(() -> request.send(connection()));
  }

  /** The answer to a started request. {@code action} completes "Cannot ...". */
  <T> T await(String action, Future<T> answer) throws IOException {
    return await(action, answer, timeout);
  }

  <T> T call(String action, Request<T> request) throws IOException {
    return await(action, start(request), timeout);
  }

  /** As {@link #call}, for work on a whole table. */
  <T> T callPatiently(String action, Request<T> request) throws IOException {
    return await(action, start(request), timeout.multipliedBy(PATIENCE_WITH_TABLES));
  }

  /** The cluster id, which an HBase keeps for life. */
  String instance() throws IOException {
    return call(
            "reach HBase",
            asAdmin(admin -> admin.getClusterMetrics(EnumSet.of(ClusterMetrics.Option.CLUSTER_ID))))
        .getClusterId();
  }

  boolean hasTable(TableName table) throws IOException {
    return call("look for the HBase table " + table, asAdmin(admin -> admin.tableExists(table)));
  }

  /**
   * Under Kerberos, sees that the user has a token, which Hadoop hands to the tasks of every job
   * submitted later. An Oozie launcher has been given one, and has no ticket to get another with.
   */
  void secureTasks() throws IOException {
    if (User.isHBaseSecurityEnabled(configuration) && UserGroupInformation.isSecurityEnabled()) {
      call("get an HBase token", this::token);
    }
  }

  @Override
  public void close() throws IOException {
    Connection open;
    synchronized (this) {
      closed = true;
      open = connection;
    }
    worker.shutdownNow();
    if (open != null) {
      open.close();
    }
  }

  private boolean token(Connection hbase) throws IOException {
    if (user.getToken(Identity.TOKEN_KIND, hbase.getClusterId()) != null) {
      return false;
    }
    try {
      ClientTokenUtil.obtainAndCacheToken(hbase, user);
      return true;
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private Connection connection() throws IOException {
    synchronized (this) {
      if (connection != null) {
        return connection;
      }
    }
    Connection made = ConnectionFactory.createConnection(configuration, user);
    synchronized (this) {
      if (!closed) {
        connection = made;
        return made;
      }
    }
    made.close();
    throw new InterruptedIOException("The job was stopped");
  }

  private <T> T await(String action, Future<T> answer, Duration limit) throws IOException {
    String start = "Cannot " + action + ": " + ClientSettings.describe(configuration);
    try {
      return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      answer.cancel(true);
      throw new TransientException(
          String.format(
              "%s did not answer in %d s. Check that it is up, or raise -D %s.",
              start, limit.toSeconds(), Settings.HBASE_TIMEOUT),
          e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TenonException known) {
        throw known;
      }
      String message = start + " failed with " + reason(e);
      throw isRefusal(e) ? new RunFailedException(message, e) : new TransientException(message, e);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Whether asking again is useless. HBase throws the bare class for a slow ZooKeeper too. */
  private static boolean isRefusal(Throwable failure) {
    Throwable cause = causeOf(failure);
    return (failure instanceof DoNotRetryIOException
            && failure.getClass() != DoNotRetryIOException.class)
        || (cause != null && isRefusal(cause));
  }

  private static @Nullable Throwable causeOf(Throwable failure) {
    return failure instanceof RetriesExhaustedWithDetailsException batch
            && batch.getNumExceptions() > 0
        ? batch.getCause(0)
        : failure.getCause();
  }

  /** The innermost cause, without the server's stack trace that its message goes on with. */
  private static String reason(Throwable failure) {
    Throwable cause = causeOf(failure);
    if (cause != null) {
      return reason(cause);
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    return failure.getClass().getSimpleName()
        + message
            .lines()
            .findFirst()
            .map(line -> ": " + line.replaceFirst("^[\\w.]+Exception: ", ""))
            .orElse("");
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("The job was stopped");
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "tenon-hbase");
    thread.setDaemon(true);
    return thread;
  }
}
