<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tenon</groupId>
    <artifactId>tenon-sandbox-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tenon-sandbox</artifactId>
  <description>Starts, finds and stops the servers, with the JDK alone</description>
</project>
