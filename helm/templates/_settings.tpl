{{/* The node's settings file. Helm reads every number as a float, which would print as 1e+06. */}}
{{- define "millrace.settings" -}}
{{- $all := dict
  "kafka.bootstrap.servers" (required "set kafka.bootstrapServers to your brokers' HOST:PORT" .Values.kafka.bootstrapServers)
  "cluster" (.Values.cluster | default (include "millrace.name" . | replace "." "-"))
  "access.users" "/etc/millrace/users/users"
  "access.rules" "/etc/millrace/config/rules" -}}
{{- if .Values.tls.secret -}}
  {{- $_ := set $all "tls.certificate" "/etc/millrace/tls/tls.crt" -}}
  {{- $_ = set $all "tls.key" "/etc/millrace/tls/tls.key" -}}
  {{- with .Values.tls.authorityKey -}}
    {{- $_ = set $all "tls.authority" (printf "/etc/millrace/tls/%s" .) -}}
  {{- end -}}
{{- end -}}
{{- range $key, $value := mergeOverwrite $all .Values.settings }}
{{ $key }} = {{ kindIs "float64" $value | ternary (toJson $value) (toString $value) | replace "\\" "\\\\" | replace "\n" "\\n" }}
{{- end -}}
{{- end -}}
