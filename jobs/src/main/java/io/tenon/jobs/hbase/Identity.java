package io.tenon.jobs.hbase;

import com.sun.security.auth.module.Krb5LoginModule;
import io.tenon.jobs.error.RunFailedException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.security.UserGroupInformation;

/** Who a client is to HBase. */
final class Identity {
  static final String TOKEN_KIND = "HBASE_AUTH_TOKEN";

  private Identity() {}

  /** Hadoop's user, unless HBase asks for Kerberos and that user has nothing to show. */
  static User of(Configuration client) throws IOException {
    User current = User.getCurrent();
    boolean known =
        !User.isHBaseSecurityEnabled(client)
            || current.getUGI().hasKerberosCredentials()
            || current.getTokens().stream()
                .anyMatch(token -> token.getKind().toString().equals(TOKEN_KIND));
    return known ? current : fromTicketCache(client);
  }

  /**
   * Logs in for HBase alone. Turning Kerberos on in Hadoop would make its local runner demand the
   * native library.
   */
  private static User fromTicketCache(Configuration client) throws IOException {
    Subject subject = new Subject();
    Krb5LoginModule kerberos = new Krb5LoginModule();
    kerberos.initialize(
        subject, null, new HashMap<>(), Map.of("useTicketCache", "true", "doNotPrompt", "true"));
    try {
      kerberos.login();
      kerberos.commit();
    } catch (LoginException e) {
      throw new RunFailedException(
          ClientSettings.describe(client)
              + " asks for Kerberos, and there is no valid ticket or token. Run kinit, or under"
              + " Oozie give the action a credential of type hbase.",
          e);
    }
    return User.create(UserGroupInformation.getUGIFromSubject(subject));
  }
}
