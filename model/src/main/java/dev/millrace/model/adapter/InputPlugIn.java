package dev.millrace.model.adapter;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A type of input adapter. It is listed for {@link java.util.ServiceLoader}. */
public interface InputPlugIn extends AdapterType {
  /**
   * Opens the source. After a failure it is called again, perhaps on another node.
   *
   * @param position what {@link RowReader#position} said at the last commit; null at the start
   */
  RowReader open(AdapterSetup setup, @Nullable String position) throws IOException;
}
