package io.tenon.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes the servers' configuration from the properties files beside this class, in which {@code
 * <<name>>} stands for a value that differs between machines.
 */
final class Templates {
  private static final Pattern PLACEHOLDER = Pattern.compile("<<([\\w.]+)>>");

  private final Map<String, String> values;

  Templates(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  /**
   * Writes one of Hadoop's XML files. A later template overrides an earlier one, and a file of a
   * template's name in {@code overrides}, beside the file's folder, overrides that template.
   */
  void writeSite(Path file, String... templates) throws IOException {
    Properties settings = new Properties();
    for (String template : templates) {
      try (InputStream in = open(template)) {
        settings.load(in);
      }
      Path own = file.resolveSibling("../overrides/" + template + ".properties").normalize();
      if (Files.exists(own)) {
        try (Reader in = Files.newBufferedReader(own, UTF_8)) {
          settings.load(in);
        }
      }
    }
    Files.createDirectories(file.getParent());
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartElement("configuration");
      for (String key : new TreeSet<>(settings.stringPropertyNames())) {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("property");
        element(xml, "name", key);
        element(xml, "value", settings.getProperty(key));
        xml.writeEndElement();
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException failure) {
      throw new IOException("cannot write " + file, failure);
    }
  }

  /** Copies {@code TEMPLATE.properties} into the folder as it is. */
  static void copy(String template, Path folder) throws IOException {
    try (InputStream in = open(template)) {
      Files.write(folder.resolve(template + ".properties"), in.readAllBytes());
    }
  }

  private void element(XMLStreamWriter xml, String tag, String text) throws XMLStreamException {
    xml.writeStartElement(tag);
    xml.writeCharacters(PLACEHOLDER.matcher(text).replaceAll(match -> value(match.group(1))));
    xml.writeEndElement();
  }

  private String value(String name) {
    return Matcher.quoteReplacement(Objects.requireNonNull(values.get(name), name));
  }

  private static InputStream open(String template) {
    return Objects.requireNonNull(
        Templates.class.getResourceAsStream(template + ".properties"), template);
  }
}
