<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, to copy. Run `mvn install` in Millrace's checkout first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>traffic-ban</artifactId>
  <version>1.0</version>

  <properties>
    <millrace.version>0.1.0</millrace.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-java-api</artifactId>
      <version>${millrace.version}</version>
    </dependency>
    <!-- The engine, for Environment.local(). Leave it out if you only connect to a node. -->
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-connectors</artifactId>
      <version>${millrace.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <mainClass>example.TrafficBan</mainClass>
          <cleanupDaemonThreads>false</cleanupDaemonThreads>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
