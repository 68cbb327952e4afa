package dev.millrace.connectors.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.TreeReader;
import dev.millrace.connectors.registry.WriterSchema;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads Protobuf with its writer's schema. */
public final class ProtobufReader implements TreeReader {
  private final FileDescriptor file;

  /** Throws {@link UnreadableException} if the schema is not Protobuf's. */
  public ProtobufReader(WriterSchema writer) {
    try {
      file = ProtoFiles.describe(writer);
    } catch (DescriptorValidationException | RuntimeException e) {
      throw new UnreadableException("its schema is not Protobuf: %.300s".formatted(e.getMessage()));
    }
  }

  @Override
  public Object read(byte[] bytes, int offset) {
    CodedInputStream in = CodedInputStream.newInstance(bytes, offset, bytes.length - offset);
    try {
      Message message = DynamicMessage.newBuilder(messageType(in)).mergeFrom(in).buildPartial();
      in.checkLastTagWas(0);
      return tree(message);
    } catch (DateTimeException | ArithmeticException e) {
      throw malformed("a time is out of range");
    } catch (IOException e) {
      throw malformed(String.valueOf(e.getMessage()).replaceFirst("(?s)\\.  .*", ""));
    }
  }

  /**
   * The data begins with the indexes that lead to its message in the file. None means the first.
   */
  private Descriptor messageType(CodedInputStream in) throws IOException {
    int count = in.readSInt32();
    Descriptor type = choose(file.getMessageTypes(), count <= 0 ? count : in.readSInt32());
    for (int i = 1; i < count; i++) {
      type = choose(type.getNestedTypes(), in.readSInt32());
    }
    return type;
  }

  private static Descriptor choose(List<Descriptor> types, int index) {
    if (index < 0 || index >= types.size()) {
      throw malformed("the schema has no message at index " + index);
    }
    return types.get(index);
  }

  private static Object tree(Message message) {
    Descriptor type = message.getDescriptorForType();
    Map<String, Object> fields = new LinkedHashMap<>();
    for (FieldDescriptor field : type.getFields()) {
      fields.put(field.getName(), field(message, field));
    }
    if (type.getFile().getName().equals("google/protobuf/wrappers.proto")) {
      return fields.getOrDefault("value", FieldText.NULL);
    }
    if (fields.get("seconds") instanceof Long seconds
        && fields.get("nanos") instanceof Long nanos) {
      return switch (type.getFullName()) {
        case "google.protobuf.Timestamp" -> Instant.ofEpochSecond(seconds, nanos);
        case "google.protobuf.Duration" -> Duration.ofSeconds(seconds, nanos);
        default -> fields;
      };
    }
    return fields;
  }

  /** A field that cannot tell absent from zero is its zero, as Protobuf has it. */
  private static Object field(Message message, FieldDescriptor field) {
    if (!field.isRepeated()) {
      boolean absent = field.hasPresence() && !message.hasField(field);
      return absent ? FieldText.NULL : value(field, message.getField(field));
    }
    List<?> elements = (List<?>) message.getField(field);
    if (!field.isMapField()) {
      return elements.stream().map(element -> value(field, element)).toList();
    }
    List<FieldDescriptor> parts = field.getMessageType().getFields();
    Map<String, Object> entries = new LinkedHashMap<>();
    for (Object element : elements) {
      Message pair = (Message) element;
      Object key = value(parts.get(0), pair.getField(parts.get(0)));
      entries.put(
          key instanceof FieldText number ? number.text() : key.toString(),
          value(parts.get(1), pair.getField(parts.get(1))));
    }
    return entries;
  }

  private static Object value(FieldDescriptor field, Object value) {
    return switch (field.getType()) {
      case BOOL, STRING, DOUBLE, INT64, SINT64, SFIXED64 -> value;
      case INT32, SINT32, SFIXED32 -> ((Integer) value).longValue();
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 ->
          (Long) value >= 0 ? value : new FieldText(false, Long.toUnsignedString((Long) value));
      // By its digits, so that 0.1 stays 0.1.
      case FLOAT -> Double.valueOf(value.toString());
      case BYTES -> ((ByteString) value).toByteArray();
      case ENUM -> constant((EnumValueDescriptor) value);
      case MESSAGE, GROUP -> tree((Message) value);
    };
  }

  private static Object constant(EnumValueDescriptor constant) {
    return constant.getIndex() < 0 ? Long.valueOf(constant.getNumber()) : constant.getName();
  }

  private static UnreadableException malformed(String why) {
    return new UnreadableException("not Protobuf of the schema that it names: " + why);
  }
}
