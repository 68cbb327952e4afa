# promtool test rules monitoring/alerts-test.yml
# The project "sick" on node a has every fault, and "well" on node b has none.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="millrace",instance="a"}', values: 0x30}
      - {series: 'up{job="millrace",instance="b"}', values: 1x30}
      - {series: 'up{job="other",instance="c"}', values: 0x30}
      - {series: 'millrace_kafka_silence_seconds{instance="a"}', values: 0+60x30}
      - {series: 'millrace_kafka_silence_seconds{instance="b"}', values: 2x30}
      - {series: 'millrace_project_state{project="sick",state="failed"}', values: 1x30}
      - {series: 'millrace_project_state{project="well",state="failed"}', values: 0x30}
      - {series: 'millrace_project_restarts{project="looping"}', values: 0+1x30}
      - {series: 'millrace_project_restarts{project="well"}', values: 3x30}
      - {series: 'millrace_tasks_active{project="sick",instance="a"}', values: 7x30}
      - {series: 'millrace_tasks_planned{project="sick",instance="a"}', values: 8x30}
      - {series: 'millrace_tasks_active{project="well",instance="a"}', values: 4x30}
      - {series: 'millrace_tasks_active{project="well",instance="b"}', values: 4x30}
      - {series: 'millrace_tasks_planned{project="well",instance="a"}', values: 8x30}
      - {series: 'millrace_tasks_planned{project="well",instance="b"}', values: 8x30}
      - {series: 'millrace_input_lag{project="sick"}', values: 0+50000x30}
      - {series: 'millrace_input_lag{project="well"}', values: 9000000-50000x30}
      - {series: 'millrace_records_read_total{project="sick"}', values: 0+1000x30}
      - {series: 'millrace_records_read_total{project="well"}', values: 0+1000x30}
      - {series: 'millrace_records_read_total{project="idle"}', values: 5x30}
      - {series: 'millrace_clock_seconds{project="sick"}', values: 100x30}
      - {series: 'millrace_clock_seconds{project="well"}', values: 100+60x30}
      - {series: 'millrace_clock_seconds{project="idle"}', values: 100x30}
      - {series: 'millrace_rows_rejected_total{project="sick",reason="late"}', values: 0+50x30}
      - {series: 'millrace_rows_rejected_total{project="well",reason="late"}', values: 0+1x30}
      - {series: 'millrace_rocksdb_background_errors{project="sick",instance="a"}', values: 1x30}
      - {series: 'millrace_rocksdb_background_errors{project="well",instance="b"}', values: 0x30}
      - {series: 'millrace_disk_free_bytes{instance="a"}', values: 10x30}
      - {series: 'millrace_disk_size_bytes{instance="a"}', values: 100x30}
      - {series: 'millrace_disk_free_bytes{instance="b"}', values: 50x30}
      - {series: 'millrace_disk_size_bytes{instance="b"}', values: 100x30}
      - {series: 'jvm_gc_pause_seconds_sum{job="millrace",instance="a"}', values: 0+30x30}
      - {series: 'jvm_gc_pause_seconds_sum{job="millrace",instance="b"}', values: 0+1x30}
    promql_expr_test:
      - expr: count by (alertname, project, instance) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="MillraceNodeDown",instance="a"}', value: 1}
          - {labels: '{alertname="MillraceKafkaUnreachable",instance="a"}', value: 1}
          - {labels: '{alertname="MillraceProjectFailing",project="sick"}', value: 1}
          - {labels: '{alertname="MillraceProjectFailing",project="looping"}', value: 1}
          - {labels: '{alertname="MillraceTasksMissing",project="sick"}', value: 1}
          - {labels: '{alertname="MillraceFallingBehind",project="sick"}', value: 1}
          - {labels: '{alertname="MillraceClockStuck",project="sick"}', value: 1}
          - {labels: '{alertname="MillraceRowsRejected",project="sick"}', value: 1}
          - {labels: '{alertname="MillraceRocksDbErrors",project="sick",instance="a"}', value: 1}
          - {labels: '{alertname="MillraceDiskFilling",instance="a"}', value: 1}
          - {labels: '{alertname="MillraceHeapPressure",instance="a"}', value: 1}
