package dev.millrace.connectors.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.millrace.connectors.registry.WriterSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes descriptors of .proto text. It keeps what decoding needs, and no options or services. */
final class ProtoFiles {
  private static final Pattern MAP = Pattern.compile("map<\\s*(\\S+?)\\s*,\\s*(\\S+?)\\s*>");
  private static final Set<String> SCALARS =
      Set.of(
          "double",
          "float",
          "int32",
          "int64",
          "uint32",
          "uint64",
          "sint32",
          "sint64",
          "fixed32",
          "fixed64",
          "sfixed32",
          "sfixed64",
          "bool",
          "string",
          "bytes");

  /** A registry knows these, so schemas import them without a reference. */
  private static final List<FileDescriptor> WELL_KNOWN =
      List.of(
          AnyProto.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private ProtoFiles() {}

  static ProtoFileElement parse(WriterSchema schema) {
    return ProtoParser.Companion.parse(Location.get(schema.name()), schema.text());
  }

  static FileDescriptor describe(WriterSchema schema) throws DescriptorValidationException {
    Map<String, FileDescriptor> known = new LinkedHashMap<>();
    WELL_KNOWN.forEach(file -> known.put(file.getName(), file));
    for (WriterSchema reference : schema.references()) {
      if (!known.containsKey(reference.name())) {
        known.put(reference.name(), describe(reference, known));
      }
    }
    return describe(schema, known);
  }

  /** Each file imports all that came before it, which covers public imports too. */
  private static FileDescriptor describe(WriterSchema schema, Map<String, FileDescriptor> known)
      throws DescriptorValidationException {
    ProtoFileElement text = parse(schema);
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder()
            .setName(schema.name())
            .setSyntax(text.getSyntax() == Syntax.PROTO_3 ? "proto3" : "proto2")
            .addAllDependency(known.keySet());
    if (text.getPackageName() != null) {
      file.setPackage(text.getPackageName());
    }
    for (TypeElement type : text.getTypes()) {
      if (type instanceof MessageElement message) {
        file.addMessageType(message(message));
      } else if (type instanceof EnumElement enumeration) {
        file.addEnumType(enumeration(enumeration));
      }
    }
    return FileDescriptor.buildFrom(
        file.build(), known.values().toArray(FileDescriptor[]::new), true);
  }

  private static DescriptorProto message(MessageElement text) {
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(text.getName());
    for (TypeElement type : text.getNestedTypes()) {
      if (type instanceof MessageElement nested) {
        message.addNestedType(message(nested));
      } else if (type instanceof EnumElement enumeration) {
        message.addEnumType(enumeration(enumeration));
      }
    }
    for (FieldElement field : text.getFields()) {
      Matcher map = MAP.matcher(field.getType());
      if (field.getLabel() == Field.Label.OPTIONAL) {
        // A oneof of its own is how a field of proto3 tells absent from zero.
        addOneOf(message, "_" + field.getTag(), List.of(field));
      } else if (map.matches()) {
        String entry = "_Entry" + field.getTag();
        DescriptorProto.Builder pair = message.addNestedTypeBuilder().setName(entry);
        pair.addField(field("key", 1, map.group(1))).addField(field("value", 2, map.group(2)));
        pair.getOptionsBuilder().setMapEntry(true);
        message.addField(repeated(field(field.getName(), field.getTag(), entry)));
      } else {
        FieldDescriptorProto.Builder plain =
            field(field.getName(), field.getTag(), field.getType());
        message.addField(field.getLabel() == Field.Label.REPEATED ? repeated(plain) : plain);
      }
    }
    for (OneOfElement oneOf : text.getOneOfs()) {
      addOneOf(message, oneOf.getName(), oneOf.getFields());
    }
    return message.build();
  }

  private static void addOneOf(
      DescriptorProto.Builder message, String name, List<FieldElement> fields) {
    int index = message.getOneofDeclCount();
    message.addOneofDeclBuilder().setName(name);
    for (FieldElement field : fields) {
      message.addField(
          field(field.getName(), field.getTag(), field.getType()).setOneofIndex(index));
    }
  }

  private static FieldDescriptorProto.Builder field(String name, int number, String type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    return SCALARS.contains(type)
        ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
        : field.setTypeName(type);
  }

  private static FieldDescriptorProto.Builder repeated(FieldDescriptorProto.Builder field) {
    return field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
  }

  private static EnumDescriptorProto enumeration(EnumElement text) {
    EnumDescriptorProto.Builder enumeration =
        EnumDescriptorProto.newBuilder().setName(text.getName());
    text.getConstants()
        .forEach(
            constant ->
                enumeration
                    .addValueBuilder()
                    .setName(constant.getName())
                    .setNumber(constant.getTag()));
    return enumeration.build();
  }
}
