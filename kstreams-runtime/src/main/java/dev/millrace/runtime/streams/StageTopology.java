package dev.millrace.runtime.streams;

import static org.apache.kafka.streams.AutoOffsetReset.earliest;

import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.Deployment;
import java.util.List;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.internals.InternalTopicProperties;
import org.apache.kafka.streams.state.Stores;

/**
 * A sub-topology for each stage: one source, one processor, one store.
 *
 * <p>Exchanges are registered as repartition topics, which the public API cannot do, because only
 * those does Kafka Streams create with unlimited retention and purge once they are read.
 */
final class StageTopology extends Topology {
  StageTopology(Shared shared) {
    Deployment deployment = shared.deployment();
    List<Stage> stages = deployment.plan().stages();
    for (int index = 0; index < stages.size(); index++) {
      addStage(shared, index, stages.get(index));
    }
  }

  private void addStage(Shared shared, int index, Stage stage) {
    Deployment deployment = shared.deployment();
    String source = stage.id() + "-source";
    if (stage.feed() != null) {
      addSource(earliest(), source, deployment.topicOf(index));
    } else {
      String exchange = Deployment.exchangeName(stage);
      internalTopologyBuilder.addInternalTopic(
          exchange, new InternalTopicProperties(stage.tasks()));
      addSource(earliest(), source, exchange);
    }
    addProcessor(stage.id(), () -> new StageProcessor(shared, index), source);
    addStateStore(
        Stores.keyValueStoreBuilder(
            Stores.persistentKeyValueStore(Deployment.storeName(stage)),
            Serdes.Bytes(),
            Serdes.ByteArray()),
        stage.id());
    addStateStore(CommitHook.builder(stage), stage.id());
    for (String to : stage.routes().stream().map(Route::to).distinct().toList()) {
      Stage receiver = deployment.plan().stages().get(deployment.plan().indexOf(to));
      addSink(stage.id() + "-to-" + to, Deployment.exchangeName(receiver), stage.id());
    }
  }
}
