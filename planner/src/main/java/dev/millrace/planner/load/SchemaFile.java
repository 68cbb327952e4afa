package dev.millrace.planner.load;

import dev.millrace.model.Type;
import dev.millrace.parser.Script;
import dev.millrace.parser.SourceFile;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Types;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads a {@code .ccs} file: a CREATE SCHEMA statement, or Sybase's XML. */
final class SchemaFile {
  private static final String FORM =
      "a .ccs file holds one CREATE SCHEMA, or XML with StreamSchema/Columns/Column, each with a Name and an xsi:type";
  private static final List<String> COLUMN_PATH = List.of("StreamSchema", "Columns", "Column");

  private SchemaFile() {}

  static Statement.CreateSchema read(
      Name reference, String name, String text, TextLimits limits, Problems problems) {
    String content = text.replace("\uFEFF", "").strip();
    if (content.startsWith("<")) {
      try {
        List<ColumnDefinition> columns = columns(reference, content, problems);
        if (!columns.isEmpty()) {
          return new Statement.CreateSchema(reference, List.of(), columns);
        }
      } catch (XMLStreamException malformed) {
        String line =
            malformed.getLocation() == null
                ? ""
                : " at line " + malformed.getLocation().getLineNumber();
        throw problems.reject(
            "bad-schema-file", reference.span(), name + " is not well-formed XML" + line, FORM);
      }
    } else {
      Script script = new SourceFile(name, text, limits).parse(Set.of());
      if (!script.errors().isEmpty()) {
        script.errors().forEach(problems::add);
        throw new Rejected();
      }
      if (script.statements().size() == 1
          && script.statements().get(0) instanceof Statement.CreateSchema schema) {
        return schema;
      }
    }
    throw problems.reject(
        "bad-schema-file", reference.span(), name + " does not hold one schema", FORM);
  }

  private static List<ColumnDefinition> columns(Name reference, String xml, Problems problems)
      throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    // Files written by hand often use the xsi prefix without declaring it.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(xml));
    List<ColumnDefinition> columns = new ArrayList<>();
    List<String> path = new ArrayList<>();
    while (reader.hasNext()) {
      int event = reader.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        path.add(local(reader.getLocalName()));
        if (path.subList(Math.max(0, path.size() - COLUMN_PATH.size()), path.size())
            .equals(COLUMN_PATH)) {
          columns.add(column(reference, reader, problems));
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        path.remove(path.size() - 1);
      }
    }
    return columns;
  }

  private static ColumnDefinition column(
      Name reference, XMLStreamReader reader, Problems problems) {
    String name = attribute(reader, "Name");
    String written = local(attribute(reader, "type"));
    Optional<Type> type = Types.atStartOf(written);
    if (name.isEmpty() || type.isEmpty()) {
      String problem = name.isEmpty() ? "has no Name" : "has the unknown type '" + written + "'";
      throw problems.reject(
          "bad-schema-file",
          reference.span(),
          "the column at line %d of %s %s"
              .formatted(reader.getLocation().getLineNumber(), reference, problem),
          "write <Column Name=\"price\" xsi:type=\"FloatColumnType\"/>");
    }
    return new ColumnDefinition(
        new Name(name, reference.span()), new Name(type.get().name(), reference.span()));
  }

  private static String attribute(XMLStreamReader reader, String name) {
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      if (local(reader.getAttributeLocalName(i)).equals(name)) {
        return reader.getAttributeValue(i);
      }
    }
    return "";
  }

  private static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }
}
