<!-- Without this, Logback prints every debug line of Netty's among the test results. -->
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <root level="ERROR">
    <appender-ref ref="console"/>
  </root>
</configuration>
