package dev.millrace.benchmarks.comparison;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.millrace.benchmarks.kafka.Broker;
import java.io.IOException;
import java.util.List;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The broker's own count of the bytes that it has given to consumers, read over local JMX. */
final class ServedBytes implements AutoCloseable {
  private static final String METER =
      "kafka.server:type=BrokerTopicMetrics,name=BytesOutPerSec,topic=";

  private final JMXConnector connector;

  @SuppressWarnings("BanJNDI") // The address comes from the JVM of our own broker.
  ServedBytes(Broker broker) throws IOException {
    try {
      VirtualMachine jvm = VirtualMachine.attach(String.valueOf(broker.process().process().pid()));
      try {
        connector = JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()));
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException e) {
      throw new IOException("cannot attach to the broker's JVM", e);
    }
  }

  long of(List<String> topics) throws IOException {
    long bytes = 0;
    for (String topic : topics) {
      bytes += of(topic);
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    connector.close();
  }

  private long of(String topic) throws IOException {
    try {
      return (Long)
          connector.getMBeanServerConnection().getAttribute(new ObjectName(METER + topic), "Count");
    } catch (InstanceNotFoundException neverRead) {
      return 0;
    } catch (JMException e) {
      throw new IOException("the broker does not say how much it has served of " + topic, e);
    }
  }
}
