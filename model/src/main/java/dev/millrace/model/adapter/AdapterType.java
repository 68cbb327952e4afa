package dev.millrace.model.adapter;

import java.util.List;

/** What follows TYPE in ATTACH ADAPTER. */
public interface AdapterType {
  String name();

  List<AdapterProperty> properties();
}
