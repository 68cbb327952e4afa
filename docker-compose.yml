# Kafka, two nodes and Prometheus, for trying a cluster on one machine: docker compose up --build
# The nodes ask for no credentials, so every port is published on loopback only.
name: millrace

x-node: &node
  image: millrace:0.1.0
  pull_policy: never
  build: .
  depends_on:
    kafka:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 60s
  mem_limit: 2g
  environment:
    MILLRACE_CONFIG_KAFKA_BOOTSTRAP_SERVERS: kafka:19092
    MILLRACE_CONFIG_INSECURE: "true"
    MILLRACE_CONFIG_ALLOWED_HOSTS: node1,node2
    MILLRACE_CONFIG_MEMORY_BYTES: 512MB

services:
  kafka:
    image: apache/kafka:4.4.0
    hostname: kafka
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 10s
      timeout: 20s
      retries: 12

  node1:
    <<: *node
    hostname: node1
    ports:
      - 127.0.0.1:8470:8470
    volumes:
      - node1:/var/lib/millrace

  node2:
    <<: *node
    # Its own name, since two services cannot build one image at once.
    image: millrace:0.1.0-node2
    hostname: node2
    ports:
      - 127.0.0.1:8471:8470
    volumes:
      - node2:/var/lib/millrace

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro

volumes:
  kafka:
  node1:
  node2:
