apiVersion: v2
name: millrace
description: Continuous queries on Apache Kafka, with the same answer at any parallelism, exactly once.
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.25.0-0"
keywords: [kafka, stream-processing, sql]
