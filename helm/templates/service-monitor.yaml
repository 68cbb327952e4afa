{{- if .Values.serviceMonitor.enabled }}
{{- if and .Values.access.usersSecret (not .Values.serviceMonitor.tokenSecret) }}
{{- fail "with access.usersSecret, set serviceMonitor.tokenSecret too" }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "millrace.name" . }}
  labels:
    {{- include "millrace.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "millrace.selector" . | nindent 6 }}
      app.kubernetes.io/component: nodes
  endpoints:
    - port: http
      scheme: {{ include "millrace.scheme" . }}
      authorization:
        credentials:
          name: {{ .Values.serviceMonitor.tokenSecret | default (include "millrace.usersSecret" .) }}
          key: prometheus-token
      {{- if .Values.tls.secret }}
      tlsConfig:
        serverName: {{ include "millrace.name" . }}.{{ .Release.Namespace }}.svc
        ca:
          secret:
            name: {{ .Values.tls.secret }}
            key: {{ .Values.tls.authorityKey | default "tls.crt" }}
      {{- end }}
{{- end }}
