<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backblast</groupId>
    <artifactId>backblast-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>backblast-web</artifactId>
  <name>Backblast for browsers</name>
  <description>Compiles a game and the client to JavaScript, and writes a page that plays it.</description>

  <properties>
    <module.name>dev.backblast.web</module.name>
    <runnable.name>backblast-web</runnable.name>
    <runnable.main>dev.backblast.internal.web.WebMain</runnable.main>
    <!-- TeaVM does not promise to keep the API by which we embed it. -->
    <teavm.version>0.16.0</teavm.version>
    <!-- It has no supported package, and Javadoc fails on none. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-client-bot</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-server</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>${teavm.version}</version>
      <!-- TeaVM uses copies of these under names of its own. -->
      <exclusions>
        <exclusion>
          <groupId>com.carrotsearch</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.mozilla</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.ow2.asm</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-extension-spi</artifactId>
      <version>${teavm.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- The launcher builds this jar alone, since the others may be running. -->
          <skip>false</skip>
          <artifactSet>
            <excludes>
              <exclude>io.netty:*-native-*</exclude>
            </excludes>
          </artifactSet>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tested</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.backblast</groupId>
          <artifactId>backblast-client-bot</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-chrome-driver</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-firefox-driver</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <!-- The release archive, which needs every jar and so is made last. The launcher's build passes -Dno-archive, and so does not even fetch the plugin. -->
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!no-archive</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>${project.basedir}/../client-bot/src/archive/assembly.xml</descriptor>
                  </descriptors>
                  <finalName>backblast-${project.version}</finalName>
                  <outputDirectory>${project.basedir}/../client-bot/target</outputDirectory>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
