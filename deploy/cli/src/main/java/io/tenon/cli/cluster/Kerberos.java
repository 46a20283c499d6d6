package io.tenon.cli.cluster;

import io.tenon.jobs.error.RunFailedException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes this command act as the holder of the ticket cache, on a cluster that asks for that. */
final class Kerberos {
  private Kerberos() {}

  static void logIn(Configuration cluster) throws IOException {
    if (SecurityUtil.getAuthenticationMethod(cluster)
        != UserGroupInformation.AuthenticationMethod.KERBEROS) {
      return;
    }
    try {
      SecurityUtil.setConfiguration(cluster);
      UserGroupInformation.setConfiguration(cluster);
    } catch (IllegalArgumentException noRealm) {
      throw new RunFailedException(
          "The cluster asks for Kerberos, and this machine has no default realm. Correct"
              + " /etc/krb5.conf, or name another file in KRB5_CONFIG.",
          noRealm);
    }
    // Anything that used Hadoop before this was logged in without Kerberos.
    UserGroupInformation.loginUserFromSubject(null);
    if (!UserGroupInformation.getLoginUser().hasKerberosCredentials()) {
      throw new RunFailedException(
          "The cluster asks for Kerberos, and there is no valid ticket. Run kinit.");
    }
  }
}
