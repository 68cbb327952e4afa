{{/* At most 52 characters, which is what a StatefulSet's labels leave for its name. */}}
{{- define "millrace.name" -}}
{{- $name := contains "millrace" .Release.Name | ternary .Release.Name (printf "%s-millrace" .Release.Name) -}}
{{- $name | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "millrace.selector" -}}
app.kubernetes.io/name: millrace
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "millrace.labels" -}}
{{ include "millrace.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end -}}

{{- define "millrace.usersSecret" -}}
{{- .Values.access.usersSecret | default (printf "%s-users" (include "millrace.name" .)) -}}
{{- end -}}

{{- define "millrace.scheme" -}}
{{- if .Values.tls.secret }}https{{ else }}http{{ end -}}
{{- end -}}
