/** XML records, on the JDK's parser and XPath. A record can have no DOCTYPE, and so no entities. */
package dev.millrace.connectors.xml;
