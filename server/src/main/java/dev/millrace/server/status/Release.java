package dev.millrace.server.status;

import java.util.Objects;

/** Which release of Millrace this is. */
public final class Release {
  private Release() {}

  /** The version in the jar's manifest. Classes that run outside a jar have none. */
  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
