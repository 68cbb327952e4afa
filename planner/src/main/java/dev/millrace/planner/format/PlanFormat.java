package dev.millrace.planner.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Plan;

/** A plan as JSON: {@code {"version": 1, "plan": {...}}}. Equal plans give equal text. */
public final class PlanFormat {
  public static final int VERSION = 1;

  /** The compiler has bounded the nesting already. */
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
              .streamWriteConstraints(
                  StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
              .build());

  private PlanFormat() {}

  public static String write(Plan plan) {
    ObjectNode root = JSON.createObjectNode().put("version", VERSION);
    root.set("plan", RecordTrees.write(plan, Plan.class));
    try {
      return JSON.writeValueAsString(root);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("a tree of plain values could not be written", e);
    }
  }

  /** An expression as it is in a plan, for another node of the same release. */
  public static String write(Expression expression) {
    return RecordTrees.write(expression, Expression.class).toString();
  }

  public static Expression readExpression(String text) {
    try {
      return (Expression) RecordTrees.read(JSON.readTree(text), Expression.class);
    } catch (JsonProcessingException e) {
      throw new PlanFormatException("an expression is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** Reads what {@link #write} wrote, or throws {@link PlanFormatException}. */
  public static Plan read(String text) {
    JsonNode root;
    try {
      root = JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new PlanFormatException("the stored plan is not JSON: " + e.getOriginalMessage(), e);
    }
    int version = root.path("version").asInt();
    if (version < 1) {
      throw new PlanFormatException("the stored plan has no format version");
    }
    if (version > VERSION) {
      throw new PlanFormatException(
          "the stored plan has format version %d, and this release reads up to version %d: upgrade this node"
              .formatted(version, VERSION));
    }
    return (Plan) RecordTrees.read(root.path("plan"), Plan.class);
  }
}
