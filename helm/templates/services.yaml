apiVersion: v1
kind: Service
metadata:
  name: {{ include "millrace.name" . }}
  labels: {{- include "millrace.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "millrace.selector" . | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
---
# Gives each node the name by which the others call it, from before it is ready.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "millrace.name" . }}-nodes
  labels:
    {{- include "millrace.labels" . | nindent 4 }}
    app.kubernetes.io/component: nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "millrace.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8470, targetPort: http}
