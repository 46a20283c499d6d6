<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tenon</groupId>
    <artifactId>tenon</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>tenon-java8</artifactId>
  <packaging>pom</packaging>
  <description>What older clusters need: Java 8 or 11, with Hadoop 3.1</description>

  <modules>
    <module>jar</module>
  </modules>

  <properties>
    <hadoop.oldest.version>3.1.1</hadoop.oldest.version>
  </properties>

  <profiles>
    <profile>
      <id>slow</id>
      <modules>
        <module>hadoop</module>
        <module>hbase</module>
        <module>hive</module>
      </modules>
    </profile>
  </profiles>
</project>
