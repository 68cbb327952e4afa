package dev.millrace.server.http;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.console.Checked;
import dev.millrace.server.console.Graph;
import dev.millrace.server.console.Language;
import dev.millrace.server.rejected.ErrorLog;
import dev.millrace.server.rejected.Resubmission;
import dev.millrace.server.rows.Receipt;
import dev.millrace.server.status.Release;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The OpenAPI document. Its routes and requests are written in the resource {@code openapi.json}.
 * The schemas of answers are read off the records that the routes answer with, so they cannot go
 * stale.
 */
final class OpenApi {
  /** The records that the resource refers to, and those whose own names would say little. */
  private static final Map<Class<?>, String> NAMES =
      Map.ofEntries(
          Map.entry(NodeRoutes.NodeView.class, "Node"),
          Map.entry(ProjectView.class, "Project"),
          Map.entry(ProjectRoutes.DeployView.class, "Deployed"),
          Map.entry(ProjectRoutes.ChangeView.class, "Change"),
          Map.entry(ConsoleRoutes.ProgramView.class, "Program"),
          Map.entry(ProblemView.class, "Problem"),
          Map.entry(Receipt.Summary.class, "Sent"),
          Map.entry(ErrorLog.Listing.class, "Errors"),
          Map.entry(Resubmission.Outcome.class, "Resubmitted"),
          Map.entry(Checked.class, "Checked"),
          Map.entry(Graph.class, "Graph"),
          Map.entry(Language.class, "Language"));

  private static final Map<Class<?>, String> SCALARS =
      Map.of(
          String.class, "string",
          byte[].class, "string",
          boolean.class, "boolean",
          Boolean.class, "boolean",
          int.class, "integer",
          Integer.class, "integer",
          long.class, "integer",
          Long.class, "integer",
          double.class, "number",
          Double.class, "number");

  private final ObjectNode schemas;

  private OpenApi(ObjectNode schemas) {
    this.schemas = schemas;
  }

  static JsonNode document() throws IOException {
    try (InputStream in = OpenApi.class.getResourceAsStream("/openapi.json")) {
      JsonNode document = Messages.JSON.readTree(in);
      document.withObject("/info").put("version", Release.version());
      OpenApi api = new OpenApi(document.withObject("/components/schemas"));
      NAMES.keySet().stream().sorted(Comparator.comparing(OpenApi::nameOf)).forEach(api::define);
      return document;
    }
  }

  private String define(Class<?> type) {
    ObjectNode schema = schemas.withObjectProperty(nameOf(type));
    if (!schema.has("type")) {
      addComponents(type, schema.put("type", "object"));
    }
    return "#/components/schemas/" + nameOf(type);
  }

  private void addComponents(Class<?> type, ObjectNode schema) {
    for (RecordComponent part : type.getRecordComponents()) {
      if (part.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
        addComponents(part.getType(), schema);
      } else {
        schema
            .withObjectProperty("properties")
            .set(part.getName(), schemaOf(part.getAnnotatedType()));
        schema.withArrayProperty("required").add(part.getName());
      }
    }
  }

  private ObjectNode schemaOf(AnnotatedType written) {
    ObjectNode whole = Messages.JSON.createObjectNode();
    ObjectNode schema = whole;
    if (written.isAnnotationPresent(Nullable.class)) {
      ArrayNode either = whole.putArray("anyOf");
      schema = either.addObject();
      either.addObject().put("type", "null");
    }
    if (written instanceof AnnotatedParameterizedType generic) {
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      boolean map = ((ParameterizedType) generic.getType()).getRawType() == Map.class;
      schema.put("type", map ? "object" : "array");
      schema.set(map ? "additionalProperties" : "items", schemaOf(arguments[arguments.length - 1]));
      return whole;
    }
    Class<?> type = (Class<?>) written.getType();
    if (type.isRecord()) {
      schema.put("$ref", define(type));
    } else if (type.isEnum()) {
      schema.put("type", "string").set("enum", Messages.JSON.valueToTree(type.getEnumConstants()));
    } else if (SCALARS.containsKey(type)) {
      schema.put("type", SCALARS.get(type));
    }
    if (type == long.class || type == Long.class) {
      schema.put("format", "int64");
    } else if (type == byte[].class) {
      schema.put("contentEncoding", "base64");
    }
    return whole;
  }

  private static String nameOf(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    String prefix = outer != null && outer.isRecord() ? nameOf(outer) : "";
    return NAMES.getOrDefault(type, prefix + type.getSimpleName().replaceFirst("View$", ""));
  }
}
