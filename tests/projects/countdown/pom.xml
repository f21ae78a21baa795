<?xml version="1.0" encoding="UTF-8"?>
<!-- As most published games have it: an old toolkit, whose Guice hangs on Java 17. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.codingame.game</groupId>
  <artifactId>countdown</artifactId>
  <version>1.0</version>

  <properties>
    <gamengine.version>3.15.2</gamengine.version>
    <maven.compiler.source>1.8</maven.compiler.source>
    <maven.compiler.target>1.8</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>core</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>module-entities</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>runner</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
  </dependencies>
</project>
