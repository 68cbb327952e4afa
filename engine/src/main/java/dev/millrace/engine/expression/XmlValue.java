package dev.millrace.engine.expression;

import dev.millrace.model.text.XmlPaths;
import java.io.IOException;
import java.io.StringReader;
import java.util.function.Supplier;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathNodes;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** XML_VALUE: XPath's string value, or NULL if the path selects no node. */
final class XmlValue {
  private static final String DEEPEST = "200";

  private XmlValue() {}

  static Evaluator compile(Operation operation) {
    Evaluator xml = operation.operand(0);
    Supplier<XPathExpression> path = operation.parsed(1, XmlPaths::parse);
    DocumentBuilder parser = newParser();
    return operation.givingObject(() -> find(path.get(), parse(parser, xml.asText())));
  }

  private static Document parse(DocumentBuilder parser, String xml) {
    try {
      return parser.parse(new InputSource(new StringReader(xml)));
    } catch (SAXException | IOException e) {
      throw new UncomputableException("the text is not XML that can be read: " + e.getMessage());
    }
  }

  private static @Nullable String find(XPathExpression path, Document document) {
    try {
      String value = path.evaluate(document);
      boolean noNode =
          value.isEmpty()
              && path.evaluateExpression(document).value() instanceof XPathNodes nodes
              && nodes.size() == 0;
      return noNode ? null : value;
    } catch (XPathExpressionException | RuntimeException e) {
      // The JDK answers an unknown variable or a wrong type with unchecked exceptions.
      throw new UncomputableException("the path cannot be evaluated");
    }
  }

  /** With no DOCTYPE there are no entities, so a document can neither fetch nor multiply text. */
  private static DocumentBuilder newParser() {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    try {
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
      DocumentBuilder parser = factory.newDocumentBuilder();
      // The default handler would also print each error.
      parser.setErrorHandler(new DefaultHandler());
      return parser;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("every JDK's parser has these features", e);
    }
  }
}
