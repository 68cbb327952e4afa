# Prometheus alert rules. One job holds the nodes of one cluster, and its name contains "millrace".
groups:
  - name: millrace
    rules:
      - alert: MillraceNodeDown
        expr: up{job=~".*millrace.*"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: MillraceKafkaUnreachable
        expr: millrace_kafka_silence_seconds > 60
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has not heard from Kafka for a minute."
      - alert: MillraceProjectFailing
        # A project that fails is started again, so its state alone would flicker.
        expr: >-
          max by (job, project) (millrace_project_state{state="failed"}) == 1
          or max by (job, project) (delta(millrace_project_restarts[5m])) > 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.project }} fails. `millrace status` says why."
      - alert: MillraceTasksMissing
        expr: sum by (job, project) (millrace_tasks_active) < max by (job, project) (millrace_tasks_planned)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Some tasks of {{ $labels.project }} do not run."
      - alert: MillraceFallingBehind
        expr: >-
          sum by (job, project) (millrace_input_lag) > 100000
          and sum by (job, project) (millrace_input_lag) > sum by (job, project) (millrace_input_lag offset 10m)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The lag of {{ $labels.project }} is large and growing."
      - alert: MillraceClockStuck
        expr: >-
          sum by (job, project) (rate(millrace_records_read_total[10m])) > 0
          and min by (job, project) (millrace_clock_seconds) == min by (job, project) (millrace_clock_seconds offset 10m)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.project }} reads records, but its clock stands still."
      - alert: MillraceRowsRejected
        expr: >-
          sum by (job, project) (rate(millrace_rows_rejected_total[5m]))
          > 0.01 * sum by (job, project) (rate(millrace_records_read_total[5m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.project }} rejects over 1% of its rows. Its ERRORS stream has them."
      - alert: MillraceRocksDbErrors
        expr: millrace_rocksdb_background_errors > 0
        labels: {severity: critical}
        annotations:
          summary: "RocksDB cannot write the state of {{ $labels.project }} on {{ $labels.instance }}."
      - alert: MillraceDiskFilling
        expr: millrace_disk_free_bytes < 0.15 * millrace_disk_size_bytes
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Under 15% of the state folder's disk on {{ $labels.instance }} is free."
      - alert: MillraceHeapPressure
        expr: sum by (job, instance) (rate(jvm_gc_pause_seconds_sum{job=~".*millrace.*"}[5m])) > 0.3
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} spends over 30% of its time collecting garbage."
