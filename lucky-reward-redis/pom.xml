<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.luckyreward</groupId>
    <artifactId>lucky-reward-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>lucky-reward-redis</artifactId>
  <name>lucky-reward-redis</name>
  <description>The spin lock on Redis, through Jedis.</description>

  <dependencies>
    <dependency>
      <groupId>dev.luckyreward</groupId>
      <artifactId>lucky-reward-core</artifactId>
    </dependency>
    <!-- Named here so that it wins, in a host's build, over the 1.7 that Jedis brings. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
    </dependency>

    <dependency>
      <groupId>dev.luckyreward</groupId>
      <artifactId>lucky-reward-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.codemonstur</groupId>
      <artifactId>embedded-redis</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- TestRedis, for the examples' tests. -->
            <id>test-jar</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <!-- For JedisVersionsTest. A build that runs no test does not fetch them. -->
            <id>copy-jedis-versions</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}/jedis</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>redis.clients</groupId>
                  <artifactId>jedis</artifactId>
                  <version>5.0.2</version>
                </artifactItem>
                <artifactItem>
                  <groupId>redis.clients</groupId>
                  <artifactId>jedis</artifactId>
                  <version>5.2.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>redis.clients</groupId>
                  <artifactId>jedis</artifactId>
                  <version>6.0.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>redis.clients</groupId>
                  <artifactId>jedis</artifactId>
                  <version>7.0.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>redis.clients</groupId>
                  <artifactId>jedis</artifactId>
                  <version>8.0.2</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
