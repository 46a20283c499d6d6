<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tenon</groupId>
    <artifactId>tenon</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tenon-bench</artifactId>
  <packaging>pom</packaging>

  <!-- Three modules, so that no contender starts with another's jars on its class path. -->
  <modules>
    <module>harness</module>
    <module>textbook</module>
    <module>spark</module>
  </modules>

  <properties>
    <classpath.scope>runtime</classpath.scope>
    <snappy.version>1.1.10.8</snappy.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>${classpath.scope}</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
