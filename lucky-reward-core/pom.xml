<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.luckyreward</groupId>
    <artifactId>lucky-reward-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lucky-reward-core</artifactId>
  <name>lucky-reward-core</name>
  <description>The spin engine, its rules, its ports and their in-memory adapters.</description>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>

    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- The ports' contract suites, which every adapter extends. -->
            <id>test-jar</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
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

  <profiles>
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.22.0</version>
            <configuration>
              <!-- The rules. The rest of core waits on queues and deadlines, where most mutants only hang. -->
              <targetClasses>
                <param>dev.luckyreward.campaign.*</param>
                <param>dev.luckyreward.internal.rules.*</param>
                <param>dev.luckyreward.internal.checks.*</param>
                <param>dev.luckyreward.internal.Cursor</param>
                <param>dev.luckyreward.internal.audit.PlayerBooks</param>
                <param>dev.luckyreward.internal.audit.Erasure</param>
                <param>dev.luckyreward.internal.delivery.RetryPolicy</param>
              </targetClasses>
              <targetTests>
                <param>dev.luckyreward.*</param>
              </targetTests>
              <!-- Each surviving mutant would run these to their end. They only add kills, so the score is a floor. -->
              <excludedTestClasses>
                <param>dev.luckyreward.simulation.*</param>
                <param>dev.luckyreward.ArchitectureTest</param>
                <param>dev.luckyreward.internal.forecast.PublishedRatesTest</param>
              </excludedTestClasses>
              <excludedGroups>
                <param>slow</param>
              </excludedGroups>
              <timeoutConstant>6000</timeoutConstant>
              <threads>2</threads>
              <outputFormats>
                <param>HTML</param>
                <param>CSV</param>
              </outputFormats>
            </configuration>
            <executions>
              <execution>
                <id>mutation-coverage</id>
                <phase>verify</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
