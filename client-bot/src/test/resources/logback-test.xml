<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0}: %msg%n%ex{3}</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="err"/>
  </root>
</configuration>
