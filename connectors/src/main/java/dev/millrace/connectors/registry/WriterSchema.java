package dev.millrace.connectors.registry;

import java.util.List;

/**
 * A schema as a registry holds it.
 *
 * @param name what the schemas that refer to it call it
 * @param type AVRO, PROTOBUF or JSON
 * @param references all that it refers to, directly or not, each after those that it needs
 */
public record WriterSchema(String name, String type, String text, List<WriterSchema> references) {}
