package dev.millrace.model.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar function in Java, found by {@link java.util.ServiceLoader}. */
public interface ScalarPlugIn extends PlugIn {
  /** The result, or null for NULL. It is not called if an argument is NULL: the result is NULL. */
  @Nullable Object apply(List<Object> arguments);
}
