package io.tenon.compiler.oozie;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** An element of an XML document that people will read and edit. */
final class Xml {
  private enum Form {
    ELEMENT,
    VERBATIM,
    COMMENT
  }

  private final Form form;
  private final String name;
  private final String text;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final List<Xml> children = new ArrayList<>();

  Xml(String name) {
    this(Form.ELEMENT, name, "");
  }

  private Xml(Form form, String name, String text) {
    this.form = form;
    this.name = name;
    this.text = text;
  }

  Xml with(String attribute, String value) {
    attributes.put(attribute, value);
    return this;
  }

  /** Adds an element, and returns the new one. */
  Xml child(String element) {
    return child(element, "");
  }

  /** Adds an element that holds text, and returns the new one. */
  Xml child(String element, String content) {
    Xml child = new Xml(Form.ELEMENT, element, content);
    children.add(child);
    return child;
  }

  /** Adds an element that holds text, and returns this one. */
  Xml text(String element, String content) {
    child(element, content);
    return this;
  }

  /** Adds text as CDATA. Oozie splices values into XML unescaped, and there they do no harm. */
  Xml verbatim(String element, String content) {
    children.add(new Xml(Form.VERBATIM, element, content));
    return this;
  }

  Xml comment(String content) {
    children.add(new Xml(Form.COMMENT, "", content));
    return this;
  }

  /** Adds Hadoop's {@code property} element, with no value if that is null. */
  Xml property(String property, @Nullable String value) {
    Xml element = child("property").text("name", property);
    if (value != null) {
      element.text("value", value);
    }
    return this;
  }

  String document() {
    StringWriter document = new StringWriter();
    try {
      XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(document);
      out.writeStartDocument("UTF-8", "1.0");
      write(out, "\n");
      out.writeEndDocument();
      out.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    }
    return document + "\n";
  }

  private void write(XMLStreamWriter out, String indent) throws XMLStreamException {
    out.writeCharacters(indent);
    if (form == Form.COMMENT) {
      out.writeComment(" " + text.replace("\n", indent + "     ") + " ");
      return;
    }
    boolean empty = text.isEmpty() && children.isEmpty();
    if (empty) {
      out.writeEmptyElement(name);
    } else {
      out.writeStartElement(name);
    }
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      out.writeAttribute(attribute.getKey(), attribute.getValue());
    }
    if (empty) {
      return;
    }
    if (form == Form.VERBATIM) {
      out.writeCData(text);
    } else {
      out.writeCharacters(text);
    }
    boolean oneLine = children.isEmpty() || name.equals("property");
    for (Xml child : children) {
      child.write(out, oneLine ? "" : indent + "  ");
    }
    out.writeCharacters(oneLine ? "" : indent);
    out.writeEndElement();
  }
}
