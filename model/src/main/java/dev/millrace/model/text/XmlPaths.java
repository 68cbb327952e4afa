package dev.millrace.model.text;

import javax.xml.XMLConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;

/** XPath 1.0 expressions, which can call no Java code. */
public final class XmlPaths {
  private XmlPaths() {}

  /** The result is for one thread. */
  public static XPathExpression parse(String text) {
    XPathFactory factory = XPathFactory.newDefaultInstance();
    try {
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      return factory.newXPath().compile(text);
    } catch (XPathFactoryConfigurationException e) {
      throw new IllegalStateException("every JDK has secure XPath processing", e);
    } catch (XPathExpressionException | RuntimeException e) {
      // The JDK's compiler answers some malformed paths with unchecked exceptions.
      throw new MalformedTextException(
          text, "an XPath expression", "write XPath 1.0, such as '/order/item[1]/@price'");
    }
  }
}
