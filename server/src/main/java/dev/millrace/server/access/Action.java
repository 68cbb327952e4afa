package dev.millrace.server.access;

import java.util.Locale;

/** What a rule allows or denies. */
public enum Action {
  DEPLOY,
  MANAGE,
  STATUS,
  PRODUCE,
  CONSUME,
  QUERY;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
