package dev.millrace.server.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a node, and how connections to it are protected. docs/security.md describes each.
 *
 * @param plugIn the class of an authentication plug-in
 * @param insecure whether the node may listen beyond loopback with no authentication
 */
public record Security(
    @Nullable Path users,
    @Nullable String plugIn,
    Map<String, String> plugInSettings,
    @Nullable Path rules,
    @Nullable Path auditLog,
    @Nullable Tls tls,
    List<String> allowedHosts,
    boolean insecure) {

  /**
   * PEM files.
   *
   * @param authority what the other nodes' certificates are checked against
   */
  public record Tls(Path certificate, Path key, @Nullable Path authority) {}

  /** Shows nothing, since the plug-in's settings may be secret. */
  @Override
  public String toString() {
    return "Security";
  }

  public boolean authenticates() {
    return users != null || plugIn != null;
  }

  static Security read(SettingsFile file) {
    String plugIn = file.text("access.plug-in");
    Map<String, String> plugInSettings = file.under("access.plug-in.");
    plugInSettings.forEach(Secrets::addSetting);
    if (plugIn == null && !plugInSettings.isEmpty()) {
      throw file.wrong("access.plug-in", "must name the class that access.plug-in.* is meant for");
    }
    return new Security(
        file.path("access.users"),
        plugIn,
        plugInSettings,
        file.path("access.rules"),
        file.path("access.audit-log"),
        tls(file),
        file.list("allowed-hosts").stream().map(host -> host.toLowerCase(Locale.ROOT)).toList(),
        file.flag("insecure", false));
  }

  private static @Nullable Tls tls(SettingsFile file) {
    Path certificate = file.path("tls.certificate");
    Path key = file.path("tls.key");
    Path authority = file.path("tls.authority");
    if (certificate != null && key != null) {
      return new Tls(certificate, key, authority);
    }
    if (certificate != null || key != null || authority != null) {
      throw file.wrong("TLS needs both tls.certificate and tls.key");
    }
    return null;
  }
}
