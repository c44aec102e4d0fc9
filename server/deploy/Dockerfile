# From the repository's root:
#   docker build -f server/deploy/Dockerfile -t backblast:1.0.0 .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl server -am package

FROM eclipse-temurin:25-jre
COPY --from=build /src/server/target/backblast-server.jar /opt/backblast/

# A number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001

# Variables rather than flags, so that either can override them. Give a public address, or --agones.
ENV BACKBLAST_BIND=0.0.0.0:40000 \
    BACKBLAST_ADMIN=0.0.0.0:9400 \
    BACKBLAST_KEY_FILE=/etc/backblast/key \
    BACKBLAST_LOG_FORMAT=json
EXPOSE 40000/udp 9400/tcp

# No shell in between: SIGTERM must reach the JVM, which then drains.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/backblast/backblast-server.jar"]
CMD ["server"]
