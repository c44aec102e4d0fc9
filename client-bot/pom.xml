<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backblast</groupId>
    <artifactId>backblast-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>backblast-client-bot</artifactId>
  <name>Backblast bots</name>
  <description>Bots, the swarm and the test kit.</description>

  <properties>
    <module.name>dev.backblast.bot</module.name>
    <runnable.name>backblast-bots</runnable.name>
    <runnable.main>dev.backblast.internal.swarm.cli.BotsMain</runnable.main>
    <starter>${project.build.directory}/starter</starter>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <!-- Not optional, since the test kit reads traces too. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <!-- Named again, since a project that also has the client may inherit its exclusion. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <!-- Optional: a game that only writes behaviours inherits none of these. -->
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-server</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-instrumentation-jvm</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- Packs what 'backblast new' writes: docs/example, made to take our jars from its own lib/. -->
          <execution>
            <id>starter</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${starter}"/>
                <delete file="${starter}.zip"/>
                <copy todir="${starter}">
                  <fileset dir="${project.basedir}/../docs/example" defaultexcludes="false"
                      includes="pom.xml README.md scenario.toml .gitignore .mvn/** src/**" excludes="src/**/.*"/>
                </copy>
                <copy todir="${starter}/lib" flatten="true">
                  <file file="${dev.backblast:backblast-sim:jar}"/>
                  <file file="${dev.backblast:backblast-protocol:jar}"/>
                  <file file="${dev.backblast:backblast-client:jar}"/>
                  <file file="${dev.backblast:backblast-server:jar}"/>
                  <file file="${project.build.directory}/${project.build.finalName}.jar"/>
                  <file file="${project.basedir}/src/main/starter/pom.xml"/>
                </copy>
                <replace file="${starter}/lib/pom.xml" token="@backblast@" value="${project.version}"/>
                <replaceregexp file="${starter}/pom.xml" flags="g" replace="">
                  <regexp pattern=" *&lt;backblast.version>.*\n|( *&lt;!--.*\n)? *&lt;dependency>\s*&lt;groupId>dev.backblast(?s:.*?)&lt;/dependency>\n"/>
                </replaceregexp>
                <replace file="${starter}/pom.xml" token="&lt;/modelVersion>" failOnNoReplacements="true">
                  <replacevalue><![CDATA[</modelVersion>

  <parent>
    <groupId>dev.backblast</groupId>
    <artifactId>backblast-lib</artifactId>
    <version>1</version>
    <relativePath>lib/pom.xml</relativePath>
  </parent>]]></replacevalue>
                </replace>
                <zip destfile="${starter}.zip" basedir="${starter}" defaultexcludes="false"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <configuration>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>dev/backblast/internal/starter/starter.zip</resource>
                  <file>${starter}.zip</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Shares the browser's driver with the tests of the web module. -->
    <profile>
      <id>tested</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>test-jar</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>dev/backblast/internal/browser/Browser*</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Compiles src/jmh in place of the tests, for bench/jmh. -->
    <profile>
      <id>jmh</id>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jmh</groupId>
          <artifactId>jmh-core</artifactId>
          <version>${jmh.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/jmh/java</root>
                  </compileSourceRoots>
                  <outputDirectory>${project.build.directory}/jmh-classes</outputDirectory>
                  <generatedTestSourcesDirectory>${project.build.directory}/jmh/generated-sources</generatedTestSourcesDirectory>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>org.openjdk.jmh</groupId>
                      <artifactId>jmh-generator-annprocess</artifactId>
                      <version>${jmh.version}</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/jmh-classpath</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
