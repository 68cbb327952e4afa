apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "millrace.name" . }}
  labels: {{- include "millrace.labels" . | nindent 4 }}
data:
  node.properties: |
    {{- include "millrace.settings" . | trim | nindent 4 }}
  rules: {{ .Values.access.rules | quote }}
