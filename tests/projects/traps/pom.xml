<?xml version="1.0" encoding="UTF-8"?>
<!-- A toolkit that was never published, no runner, and no level of Java. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.codingame.game</groupId>
  <artifactId>traps</artifactId>
  <version>1.0</version>

  <properties>
    <gamengine.version>4.2.99</gamengine.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>core</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
  </dependencies>
</project>
