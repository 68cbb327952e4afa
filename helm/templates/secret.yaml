{{- if not .Values.access.usersSecret }}
{{- $name := include "millrace.usersSecret" . }}
{{- /* An upgrade keeps the tokens that the installation made. */}}
{{- $before := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $admin := get $before "admin-token" | b64dec | default (printf "mrt_%s" (randAlphaNum 43)) }}
{{- $prometheus := get $before "prometheus-token" | b64dec | default (printf "mrt_%s" (randAlphaNum 43)) }}
{{- $users := printf "admin groups=admins token=sha256:%s\nprometheus groups=monitoring token=sha256:%s\n" (sha256sum $admin) (sha256sum $prometheus) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "millrace.labels" . | nindent 4 }}
type: Opaque
data:
  admin-token: {{ b64enc $admin }}
  prometheus-token: {{ b64enc $prometheus }}
  users: {{ b64enc $users }}
{{- end }}
