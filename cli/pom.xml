<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>millrace-cli</artifactId>
  <description>The millrace command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-java-api</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline</artifactId>
    </dependency>
  </dependencies>

  <!-- bin/millrace runs target/millrace-cli.jar with target/lib, and takes the jar's age for the build's. -->
  <build>
    <finalName>millrace-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <includeScope>runtime</includeScope>
              <prependGroupId>true</prependGroupId>
              <stripVersion>true</stripVersion>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Makes target/millrace-VERSION.tar.gz, unless -DnoArchive is given, as bin/millrace does. -->
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!noArchive</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.7.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/notices</outputDirectory>
                  <fileTemplate>${project.basedir}/src/assembly/third-party.ftl</fileTemplate>
                  <includedScopes>compile,runtime</includedScopes>
                  <excludedGroups>dev\.millrace</excludedGroups>
                  <sortArtifactByName>true</sortArtifactByName>
                  <force>true</force>
                  <licenseMerges>
                    <licenseMerge>Apache-2.0|Apache 2.0 License|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                    <licenseMerge>MIT|The MIT License</licenseMerge>
                    <licenseMerge>BSD-2-Clause|BSD 2-Clause License|The BSD 2-Clause License</licenseMerge>
                    <licenseMerge>BSD-3-Clause|The BSD License|Go License</licenseMerge>
                    <licenseMerge>EPL-2.0|EPL 2.0</licenseMerge>
                    <licenseMerge>MPL-2.0|Mozilla Public License version 2.0</licenseMerge>
                  </licenseMerges>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/release.xml</descriptor>
                  </descriptors>
                  <finalName>millrace-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
