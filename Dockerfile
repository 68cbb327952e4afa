# docker build -t millrace:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet -Dquick -Dmaven.test.skip --projects cli --also-make package \
    && mkdir /opt/millrace \
    && tar -xzf cli/target/millrace-*.tar.gz -C /opt/millrace --strip-components=1

FROM eclipse-temurin:21-jre
RUN groupadd --gid 10001 millrace \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/millrace millrace \
    && install -d -o 10001 -g 10001 /var/lib/millrace
COPY --from=build /opt/millrace /opt/millrace
# Half of the container's memory is heap. RocksDB and Kafka's buffers need the rest.
ENV PATH=/opt/millrace/bin:$PATH \
    MILLRACE_JAVA_OPTS="-XX:MaxRAMPercentage=50 -XX:+ExitOnOutOfMemoryError" \
    MILLRACE_CONFIG_DIR=/var/lib/millrace \
    MILLRACE_CONFIG_LISTEN=0.0.0.0:8470
USER 10001:10001
WORKDIR /var/lib/millrace
VOLUME /var/lib/millrace
EXPOSE 8470
ENTRYPOINT ["millrace"]
CMD ["server"]
