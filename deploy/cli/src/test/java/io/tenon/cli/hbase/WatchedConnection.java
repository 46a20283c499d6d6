package io.tenon.cli.hbase;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableBuilder;
import org.apache.hadoop.hbase.security.User;

/** Passes everything on to a real connection, and lets a test count batches or act between them. */
public final class WatchedConnection implements Connection {
  private static final String KEY = "hbase.client.connection.impl";
  private static volatile Watch current = new Watch(batch -> {});

  private final Watch watch = current;
  private final Connection real;

  /** Runs before a batch of gets or puts is sent. Batches are numbered from 1. */
  interface BeforeBatch {
    void run(int batch) throws Exception;
  }

  /** What the connections of the jobs that are given {@link #flag} have done. */
  static final class Watch {
    final AtomicInteger opened = new AtomicInteger();
    final AtomicInteger closed = new AtomicInteger();
    final AtomicInteger batches = new AtomicInteger();
    final AtomicInteger rows = new AtomicInteger();
    private final BeforeBatch before;

    Watch(BeforeBatch before) {
      this.before = before;
    }

    String flag() {
      current = this;
      return "-D" + KEY + "=" + WatchedConnection.class.getName();
    }
  }

  /** The signature that HBase's factory calls. */
  WatchedConnection(
      Configuration settings, ExecutorService pool, User user, Map<String, byte[]> attributes)
      throws IOException {
    Configuration plain = new Configuration(settings);
    plain.unset(KEY);
    real = ConnectionFactory.createConnection(plain, pool, user, attributes);
    watch.opened.incrementAndGet();
  }

  @Override
  public Table getTable(TableName name) throws IOException {
    Table table = real.getTable(name);
    return (Table)
        Proxy.newProxyInstance(
            Table.class.getClassLoader(),
            new Class<?>[] {Table.class},
            (proxy, method, arguments) -> {
              if (arguments != null && arguments[0] instanceof List<?> batch) {
                watch.rows.addAndGet(batch.size());
                watch.before.run(watch.batches.incrementAndGet());
              }
              try {
                return method.invoke(table, arguments);
              } catch (InvocationTargetException failure) {
                throw failure.getCause();
              }
            });
  }

  @Override
  public void close() throws IOException {
    real.close();
    watch.closed.incrementAndGet();
  }

  @Override
  public Configuration getConfiguration() {
    return real.getConfiguration();
  }

  @Override
  public BufferedMutator getBufferedMutator(TableName name) throws IOException {
    return real.getBufferedMutator(name);
  }

  @Override
  public BufferedMutator getBufferedMutator(BufferedMutatorParams parameters) throws IOException {
    return real.getBufferedMutator(parameters);
  }

  @Override
  public RegionLocator getRegionLocator(TableName name) throws IOException {
    return real.getRegionLocator(name);
  }

  @Override
  public void clearRegionLocationCache() {
    real.clearRegionLocationCache();
  }

  @Override
  public Admin getAdmin() throws IOException {
    return real.getAdmin();
  }

  @Override
  public String getClusterId() {
    return real.getClusterId();
  }

  @Override
  public boolean isClosed() {
    return real.isClosed();
  }

  @Override
  public TableBuilder getTableBuilder(TableName name, ExecutorService pool) {
    return real.getTableBuilder(name, pool);
  }

  @Override
  public void abort(String why, Throwable cause) {
    real.abort(why, cause);
  }

  @Override
  public boolean isAborted() {
    return real.isAborted();
  }
}
