package io.tenon.jobs.hbase;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TransientException;
import java.io.IOException;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.junit.jupiter.api.Test;

class ClientTest {
  @Test
  void aServerThatIsAwayMayAnswerTheNextAttempt() throws IOException {
    failsAs(TransientException.class, new IOException(new ConnectException("Connection refused")));
    failsAs(
        TransientException.class,
        new DoNotRetryIOException("Zookeeper LIST could not be completed in 10000 ms"));
  }

  @Test
  void aRefusalEndsTheRun() throws IOException {
    failsAs(RunFailedException.class, new IOException(new AccessDeniedException("No rights")));
    failsAs(RunFailedException.class, new TableNotFoundException("t"));
  }

  private static void failsAs(Class<?> expected, IOException failure) throws IOException {
    try (Client client = new Client(new Configuration())) {
      assertThatThrownBy(() -> client.await("ask", CompletableFuture.failedFuture(failure)))
          .isExactlyInstanceOf(expected);
    }
  }
}
