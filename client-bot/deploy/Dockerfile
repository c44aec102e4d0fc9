# From the root of the unpacked archive or of a checkout, whose .dockerignore keeps keys out of the build:
#   docker build -f client-bot/deploy/Dockerfile -t backblast-bots:2.0.0 .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
# An archive has lib/ already. A checkout makes it.
RUN test -d lib || { \
      mvn -B -q -Dquick -Dmaven.test.skip -pl client-bot -am package && \
      install -D -m 644 -t lib client-bot/target/backblast-bots.jar; }

FROM eclipse-temurin:25-jre
COPY --from=build /src/lib/backblast-bots.jar /opt/backblast/
USER 10001:10001
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-jar", "/opt/backblast/backblast-bots.jar"]
