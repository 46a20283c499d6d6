package io.tenon.cli.cluster;

import io.tenon.jobs.error.RunFailedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.oozie.client.OozieClient;

/** The settings of an Oozie server that decide what a coordinator can do on it. */
public final class OozieSettings {
  public static final String FILE_SYSTEMS =
      "oozie.service.HadoopAccessorService.supported.filesystems";

  private final Map<String, String> values;

  private OozieSettings(Map<String, String> values) {
    this.values = values;
  }

  /** Fails if the server shows them only to its administrators. */
  public static OozieSettings read(Oozie oozie) {
    return new OozieSettings(oozie.call("show its settings", OozieClient::getServerConfiguration));
  }

  public static Optional<OozieSettings> readIfShown(Oozie oozie) {
    try {
      return Optional.of(read(oozie));
    } catch (RunFailedException hidden) {
      return Optional.empty();
    }
  }

  public String get(String key) {
    return values.getOrDefault(key, "").strip();
  }

  public boolean tracksDeadlines() {
    return (get("oozie.services") + get("oozie.services.ext")).contains(".SLAService");
  }

  public boolean mailsDeadlines() {
    return tracksDeadlines()
        && get("oozie.service.EventHandlerService.event.listeners")
            .contains("SLAEmailEventListener");
  }

  /** Fails unless Oozie itself may open paths with this scheme. */
  public void requireFileSystem(String scheme) {
    List<String> listed = List.of(get(FILE_SYSTEMS).split("\\s*,\\s*"));
    if (!listed.contains("*") && !listed.contains(scheme)) {
      throw new RunFailedException(
          "Oozie cannot look at "
              + scheme
              + ":// paths, only at "
              + String.join(", ", listed)
              + ". An administrator can add "
              + scheme
              + " to "
              + FILE_SYSTEMS
              + ".");
    }
  }
}
