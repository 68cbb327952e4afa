<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>millrace-planner</artifactId>
  <description>From a syntax tree to a typed plan in stages.</description>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-ccl-parser</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
  </dependencies>
  <profiles>
    <!-- mvn -pl planner -am -Dquick -DskipTests -Pfuzz test [-Dfuzz.seconds=600] -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>600</fuzz.seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.1</version>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}/fuzz</workingDirectory>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>com.code_intelligence.jazzer.Jazzer</argument>
                    <argument>--target_class=dev.millrace.planner.CompilerFuzzTarget</argument>
                    <argument>--instrumentation_includes=dev.millrace.**</argument>
                    <argument>-dict=${project.build.testOutputDirectory}/fuzz/words.dict</argument>
                    <argument>-max_total_time=${fuzz.seconds}</argument>
                    <argument>-timeout=20</argument>
                    <argument>.</argument>
                    <argument>${project.build.testOutputDirectory}/fuzz/corpus</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
