package dev.millrace.connectors.xml;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.Fields;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.text.XmlPaths;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathNodes;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds columns in an XML document: by XPath, or as the root's children and attributes. */
public final class XmlFields implements Fields {
  private static final int DEEPEST = 200;

  private record Wanted(int index, Column column, @Nullable XPathExpression path) {}

  private final DocumentBuilder parser = newParser();
  private final List<Wanted> wanted = new ArrayList<>();

  public XmlFields(RecordLayout layout) {
    for (int column : layout.columnsOf(Origin.Part.VALUE)) {
      String path = layout.valuePath(column);
      wanted.add(
          new Wanted(
              column, layout.schema().column(column), path == null ? null : XmlPaths.parse(path)));
    }
  }

  @Override
  public void find(byte[] bytes, @Nullable Object[] found) {
    Element root = parse(bytes);
    for (Wanted each : wanted) {
      Object value =
          each.path() == null
              ? named(root, each.column().name())
              : evaluate(each.path(), each.column(), root);
      found[each.index()] =
          value instanceof Node node ? valueOf(node, each.column().type()) : value;
    }
  }

  private Element parse(byte[] bytes) {
    try {
      return parser.parse(new ByteArrayInputStream(bytes)).getDocumentElement();
    } catch (SAXException | IOException | RuntimeException e) {
      // The JDK's parser answers some malformed documents with unchecked exceptions.
      String why = String.valueOf(e.getMessage());
      throw new UnreadableException(
          why.contains("disallow-doctype-decl")
              ? "the XML has a DOCTYPE, which is refused because its entities could read files"
              : "not XML: %.300s".formatted(why));
    }
  }

  /** A relative path starts at the root element or, if nothing is there, just above it. */
  private static @Nullable Object evaluate(XPathExpression path, Column column, Node context) {
    Object result;
    try {
      result = path.evaluateExpression(context).value();
    } catch (XPathExpressionException | RuntimeException e) {
      throw new UnreadableException(
          "the PATH of column %s cannot be evaluated: %.200s"
              .formatted(column.name(), e.getMessage()));
    }
    if (result instanceof XPathNodes nodes) {
      if (nodes.size() > 0) {
        return nodes.iterator().next();
      }
      return context instanceof Element ? evaluate(path, column, context.getParentNode()) : null;
    }
    if (result instanceof Double number) {
      return number.isNaN()
          ? null
          : number == number.longValue() ? (Object) number.longValue() : number;
    }
    return "".equals(result) && column.type() != Type.STRING ? null : result;
  }

  /** A child before an attribute, and an exact name before one in another case. */
  private static @Nullable Node named(Element root, String name) {
    List<Node> candidates = new ArrayList<>();
    for (Node child = root.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element && localName(child).equalsIgnoreCase(name)) {
        candidates.add(child);
      }
    }
    NamedNodeMap attributes = root.getAttributes();
    for (int i = 0; i < attributes.getLength(); i++) {
      if (localName(attributes.item(i)).equalsIgnoreCase(name)) {
        candidates.add(attributes.item(i));
      }
    }
    return candidates.stream()
        .filter(node -> localName(node).equals(name))
        .findFirst()
        .orElse(candidates.isEmpty() ? null : candidates.get(0));
  }

  private static String localName(Node node) {
    return node.getNodeName().substring(node.getNodeName().indexOf(':') + 1);
  }

  private static Object valueOf(Node node, Type type) {
    String text = node.getTextContent();
    if (text == null
        || (node instanceof Element element && element.getAttribute("xsi:nil").matches("true|1"))) {
      return FieldText.NULL;
    }
    if (type == Type.STRING) {
      return text;
    }
    String value = text.strip();
    if (type == Type.BOOLEAN && value.matches("[01]")) {
      return value.equals("1");
    }
    return value.isEmpty() && type != Type.BLOB ? FieldText.NULL : value;
  }

  private static DocumentBuilder newParser() {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    try {
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      // Without this the parser keeps every name that it has ever seen.
      factory.setFeature("jdk.xml.resetSymbolTable", true);
      factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
      DocumentBuilder parser = factory.newDocumentBuilder();
      // The default one prints to stderr.
      parser.setErrorHandler(new DefaultHandler());
      return parser;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("every JDK has these features", e);
    }
  }
}
