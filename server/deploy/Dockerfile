# From the root of the unpacked archive or of a checkout, whose .dockerignore keeps keys out of the build:
#   docker build -f server/deploy/Dockerfile -t backblast:2.0.0 .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
# An archive has bin/ and lib/ already. A checkout makes them.
RUN test -d lib || { \
      mvn -B -q -Dquick -Dmaven.test.skip -pl server -am package && \
      install -D -m 644 -t lib server/target/backblast-server.jar && \
      install -D -m 755 -t bin client-bot/src/archive/bin/backblast; }

FROM eclipse-temurin:25-jre
COPY --from=build /src/bin/backblast /opt/backblast/bin/
COPY --from=build /src/lib/backblast-server.jar /opt/backblast/lib/

# For --results and --record. A new volume takes this folder's owner.
RUN install -d -m 700 -o 10001 -g 10001 /var/lib/backblast
VOLUME /var/lib/backblast

# A number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001

# Variables rather than flags, so that either can override them. Give a public address, or --agones.
ENV BACKBLAST_BIND=0.0.0.0:40000 \
    BACKBLAST_ADMIN=0.0.0.0:9400 \
    BACKBLAST_KEY_FILE=/etc/backblast/key \
    BACKBLAST_LOG_FORMAT=json
ENV JAVA_OPTS="-XX:MaxRAMPercentage=50 -XX:+ExitOnOutOfMemoryError"
# Browsers come to both ports 4433, once you give --web 0.0.0.0:4433.
EXPOSE 40000/udp 4433/udp 4433/tcp 9400/tcp

# The launcher replaces itself with the JVM, so SIGTERM reaches the server, which then drains.
ENTRYPOINT ["/opt/backblast/bin/backblast"]
CMD ["server"]
