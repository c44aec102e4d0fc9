<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>${project.basedir}/../client-bot/src/archive/bin/backblast</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../client-bot/src/archive/bin/backblast.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.basedir}/../server/target/backblast-server.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../client-bot/target/backblast-bots.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/backblast-web.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <!-- The bots' jar holds every library that the server's does. -->
    <file>
      <source>${project.basedir}/../client-bot/target/THIRD-PARTY-NOTICES.txt</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/THIRD-PARTY-NOTICES.txt</source>
      <destName>THIRD-PARTY-NOTICES-WEB.txt</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <!-- These keep their paths, so that the manual's links and commands hold in the archive too. -->
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>.dockerignore</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>client-bot/scenarios/*.toml</include>
        <include>*/deploy/**/*.yaml</include>
        <include>*/deploy/*.toml</include>
        <include>*/deploy/*.service</include>
        <include>*/deploy/Dockerfile</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/*.key</exclude>
        <exclude>**/*.token</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
