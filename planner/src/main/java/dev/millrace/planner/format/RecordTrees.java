package dev.millrace.planner.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns records, lists, enums, strings, integers and booleans into JSON trees and back. A record is
 * an object of its components, without those that are null. Where the declared type is sealed,
 * {@code "@"} gives the record's simple name, and only the records that it permits are ever made.
 */
final class RecordTrees {
  private static final String KIND = "@";
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** What reflection says of a record or a sealed type. */
  private record Shape(List<RecordComponent> components, Map<String, Class<?>> kinds) {}

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          if (type.isRecord()) {
            return new Shape(
                List.of(type.getRecordComponents()), Map.of(type.getSimpleName(), type));
          }
          Map<String, Class<?>> kinds = new HashMap<>();
          for (Class<?> permitted : type.getPermittedSubclasses()) {
            kinds.putAll(get(permitted).kinds());
          }
          return new Shape(List.of(), kinds);
        }
      };

  private RecordTrees() {}

  static JsonNode write(Object value, Type declared) {
    if (value instanceof List<?> list) {
      ArrayNode array = NODES.arrayNode();
      for (Object element : list) {
        array.add(write(element, elementOf(declared)));
      }
      return array;
    }
    if (value instanceof Record record) {
      return writeRecord(record, declared);
    }
    if (value instanceof Enum<?> constant) {
      return NODES.textNode(constant.name());
    }
    if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    }
    if (value instanceof Integer || value instanceof Long) {
      return NODES.numberNode(((Number) value).longValue());
    }
    return NODES.textNode((String) value);
  }

  static Object read(JsonNode node, Type declared) {
    if (!(declared instanceof Class<?> type)) {
      expect(node.isArray(), "a list");
      List<Object> list = new ArrayList<>();
      for (JsonNode element : node) {
        list.add(read(element, elementOf(declared)));
      }
      return List.copyOf(list);
    }
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(node.asText()))
          .findFirst()
          .orElseThrow(() -> unknown(type, node.asText()));
    }
    return type.isRecord() || type.isSealed() ? readRecord(node, type) : readScalar(node, type);
  }

  private static ObjectNode writeRecord(Record record, Type declared) {
    ObjectNode object = NODES.objectNode();
    if (!record.getClass().equals(declared)) {
      object.put(KIND, record.getClass().getSimpleName());
    }
    for (RecordComponent component : SHAPES.get(record.getClass()).components()) {
      try {
        Object value = component.getAccessor().invoke(record);
        if (value != null) {
          object.set(component.getName(), write(value, component.getGenericType()));
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot read " + component, e);
      }
    }
    return object;
  }

  private static Object readRecord(JsonNode node, Class<?> declared) {
    expect(node.isObject(), declared.getSimpleName());
    String kind = node.path(KIND).asText(declared.getSimpleName());
    Class<?> type = SHAPES.get(declared).kinds().get(kind);
    if (type == null) {
      throw unknown(declared, kind);
    }
    List<RecordComponent> components = SHAPES.get(type).components();
    @Nullable Object[] values = new Object[components.size()];
    Class<?>[] types = new Class<?>[components.size()];
    for (int index = 0; index < values.length; index++) {
      RecordComponent component = components.get(index);
      JsonNode value = node.get(component.getName());
      if (value != null) {
        values[index] = read(value, component.getGenericType());
      } else if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        throw damaged(kind + " lacks its " + component.getName());
      }
      types[index] = component.getType();
    }
    try {
      Constructor<?> canonical = type.getConstructor(types);
      return canonical.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new PlanFormatException("the stored plan is damaged: a " + kind + " is not valid", e);
    }
  }

  private static Object readScalar(JsonNode node, Class<?> type) {
    if (type == String.class) {
      expect(node.isTextual(), "text");
      return node.textValue();
    }
    if (type == boolean.class || type == Boolean.class) {
      expect(node.isBoolean(), "true or false");
      return node.booleanValue();
    }
    if (type == int.class || type == Integer.class) {
      expect(node.isInt(), "a number");
      return node.intValue();
    }
    expect(node.isInt() || node.isLong(), "a number");
    return node.longValue();
  }

  private static Type elementOf(Type list) {
    return ((ParameterizedType) list).getActualTypeArguments()[0];
  }

  private static void expect(boolean found, String what) {
    if (!found) {
      throw damaged("expected " + what);
    }
  }

  private static PlanFormatException damaged(String detail) {
    return new PlanFormatException("the stored plan is damaged: " + detail);
  }

  private static PlanFormatException unknown(Class<?> type, String name) {
    return new PlanFormatException(
        "the stored plan uses the %s %s, which this release does not have: upgrade this node"
            .formatted(type.getSimpleName(), name));
  }
}
