package dev.millrace.model.adapter;

import java.io.IOException;

/** A type of output adapter. It is listed for {@link java.util.ServiceLoader}. */
public interface OutputPlugIn extends AdapterType {
  /** Opens the destination. After a failure it is called again, perhaps on another node. */
  RowWriter open(AdapterSetup setup) throws IOException;
}
