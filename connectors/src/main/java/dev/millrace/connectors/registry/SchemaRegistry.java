package dev.millrace.connectors.registry;

import org.jspecify.annotations.Nullable;

/**
 * Where writers' schemas are kept. Any thread may call, and each call may throw {@link
 * RegistryException}.
 */
public interface SchemaRegistry {
  /** What a node without one has. */
  SchemaRegistry NONE =
      new SchemaRegistry() {
        @Override
        public @Nullable WriterSchema byId(int id) {
          throw missing();
        }

        @Override
        public @Nullable WriterSchema latest(String subject) {
          throw missing();
        }

        @Override
        public int register(String subject, String type, String text) {
          throw missing();
        }
      };

  static RegistryException missing() {
    return new RegistryException(
        "Avro and Protobuf need a Schema Registry; set schema-registry.url in the node's configuration");
  }

  /** Null if the registry says that it has no such schema. */
  @Nullable WriterSchema byId(int id);

  /** Null if the subject has no version. */
  @Nullable WriterSchema latest(String subject);

  /** Adds a version to a subject, unless it has that one, and gives its id. */
  int register(String subject, String type, String text);
}
