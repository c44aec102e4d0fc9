<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backblast</groupId>
    <artifactId>backblast-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>backblast-client</artifactId>
  <name>Backblast client</name>
  <description>What a shipped game embeds: the connection, prediction and the scene.</description>

  <properties>
    <module.name>dev.backblast.client</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.backblast</groupId>
      <artifactId>backblast-protocol</artifactId>
      <exclusions>
        <!-- It seals and opens tokens, and a client does neither. -->
        <exclusion>
          <groupId>org.bouncycastle</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>checked</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>animal-sniffer-maven-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>notices</id>
                <phase>none</phase>
              </execution>
              <execution>
                <id>weigh</id>
                <phase>verify</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <union id="shipped">
                      <file file="${project.build.directory}/${project.build.finalName}.jar"/>
                      <restrict>
                        <path refid="maven.runtime.classpath"/>
                        <name name="*.jar"/>
                      </restrict>
                    </union>
                    <restrict id="unwanted">
                      <resources refid="shipped"/>
                      <name regex="(netty|tomlj|bcprov|slf4j)[^/\\]*$"/>
                    </restrict>
                    <fail message="A game that embeds the client must not get ${toString:unwanted}">
                      <condition>
                        <resourcecount refid="unwanted" when="greater" count="0"/>
                      </condition>
                    </fail>
                    <fail message="A game that embeds the client must get under 2 MB: ${toString:shipped}">
                      <condition>
                        <length when="ge" length="2000000">
                          <resources refid="shipped"/>
                        </length>
                      </condition>
                    </fail>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
