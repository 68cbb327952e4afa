kafka:
  # Required: HOST:PORT of the brokers, with commas between.
  bootstrapServers: ""
  # A secret of yours, mounted at /etc/millrace/kafka, for the key stores that `settings` name.
  filesSecret: ""

replicas: 3

image:
  repository: millrace
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Nodes on one Kafka with one cluster name share their projects. Default: the release's full name.
cluster: ""

# Any key of docs/settings.md. They are stored in a ConfigMap, so put no secret here.
settings:
  memory-bytes: 1GB

# A secret of yours whose keys become variables, such as MILLRACE_CONFIG_KAFKA_SASL_JAAS_CONFIG.
settingsSecret: ""

access:
  # A secret of yours whose key `users` is a users file. By default the chart makes one, with
  # tokens for `admin` (group admins) and `prometheus` (group monitoring).
  usersSecret: ""
  rules: |
    allow all on * to group:admins
    allow status on * to group:monitoring

tls:
  # A secret with tls.crt and tls.key. The certificate must name the service, and *.NAME-nodes.NAMESPACE.svc.
  secret: ""
  # The secret's key that holds the authority's certificate, or "" if tls.crt is its own.
  authorityKey: ca.crt

persistence:
  size: 20Gi
  storageClass: ""

# The heap is half of the memory limit.
resources:
  requests: {cpu: "1", memory: 4Gi}
  limits: {memory: 4Gi}

service:
  type: ClusterIP
  port: 8470

disruptionBudget:
  maxUnavailable: 1

# For the Prometheus operator.
serviceMonitor:
  enabled: false
  labels: {}
  # A secret whose key `prometheus-token` holds a token. Default: the one that the chart makes.
  tokenSecret: ""

terminationGracePeriodSeconds: 90
podAnnotations: {}
nodeSelector: {}
tolerations: []
# Default: nodes prefer different machines.
affinity: {}
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
