package dev.millrace.server.settings;

import dev.millrace.connectors.adapter.Reach;
import dev.millrace.connectors.jdbc.Service;
import dev.millrace.model.adapter.Endpoint;
import dev.millrace.model.text.MalformedTextException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The databases, folders and endpoints that programs may use.
 *
 * @param kafka given to the clients of {@code kafka} adapters that name their BROKERS
 */
public record Outside(List<Service> services, Reach reach, Map<String, String> kafka) {
  static Outside read(SettingsFile file) {
    Map<String, String> kafka = file.under("adapter.kafka.");
    kafka.forEach(Secrets::addSetting);
    return new Outside(
        file.names("database", "url", "user", "password", "pool-size", "timeout-millis").stream()
            .map(name -> service(file, name))
            .toList(),
        new Reach(
            true,
            file.paths("adapter.input-folders"),
            file.paths("adapter.output-folders"),
            endpoints(file)),
        kafka);
  }

  private static Service service(SettingsFile file, String name) {
    String prefix = "database." + name + ".";
    String url = file.text(prefix + "url");
    if (url == null || !url.startsWith("jdbc:")) {
      throw file.wrong(prefix + "url", "must be a JDBC URL, such as jdbc:postgresql://host/name");
    }
    Secrets.addWithin(url);
    return new Service(
        name,
        url,
        file.text(prefix + "user"),
        file.secret(prefix + "password"),
        file.count(prefix + "pool-size", Service.DEFAULT_POOL_SIZE, 1_000),
        Duration.ofMillis(
            file.number(
                prefix + "timeout-millis",
                Service.DEFAULT_TIMEOUT.toMillis(),
                Service.LONGEST_TIMEOUT.toMillis())));
  }

  private static List<Endpoint> endpoints(SettingsFile file) {
    String key = "adapter.endpoints";
    try {
      return file.list(key).stream().flatMap(each -> Endpoint.parseAll(each).stream()).toList();
    } catch (MalformedTextException e) {
      throw file.wrong(key, "must list host:port pairs, with commas between");
    }
  }
}
