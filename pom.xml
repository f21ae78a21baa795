<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.codingame.game</groupId>
  <artifactId>eight-riflemen</artifactId>
  <version>1.0</version>

  <properties>
    <gameengine.version>4.3.0</gameengine.version>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>core</artifactId>
      <version>${gameengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>runner</artifactId>
      <version>${gameengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>module-entities</artifactId>
      <version>${gameengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>module-tooltip</artifactId>
      <version>${gameengine.version}</version>
    </dependency>

    <!-- The toolkit's own Guice hangs on Java 17, and Guice 7 drops javax.inject. -->
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
      <version>6.0.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.1.0-jre</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.10.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
    </plugins>
  </build>
</project>
