<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <includeBaseDirectory>true</includeBaseDirectory>
  <files>
    <file>
      <source>../java8/jar/target/tenon-jobs-java8.jar</source>
      <outputDirectory>cluster</outputDirectory>
    </file>
  </files>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
