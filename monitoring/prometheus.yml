# For docker-compose.yml. The alerts expect the job to be called millrace.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: millrace
    static_configs:
      - targets: ["node1:8470", "node2:8470"]
