{{- $name := include "millrace.name" . }}
{{- $scheme := include "millrace.scheme" . | upper }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "millrace.labels" . | nindent 4 }}
spec:
  serviceName: {{ $name }}-nodes
  replicas: {{ .Values.replicas }}
  podManagementPolicy: Parallel
  # Lets a node's standby copies catch up before an update stops the next one.
  minReadySeconds: 30
  selector:
    matchLabels: {{- include "millrace.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "millrace.labels" . | nindent 8 }}
      annotations:
        # Settings are read at the start. Users and rules are read again as they change.
        checksum/settings: {{ include "millrace.settings" . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: millrace
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [server, --config, /etc/millrace/config/node.properties]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: MILLRACE_CONFIG_NODE_ID
              value: $(POD_NAME)
            - name: MILLRACE_CONFIG_ADVERTISE
              value: $(POD_NAME).{{ $name }}-nodes.{{ .Release.Namespace }}.svc:8470
            {{- with .Values.extraEnv }}{{ toYaml . | nindent 12 }}{{ end }}
          {{- with .Values.settingsSecret }}
          envFrom:
            - secretRef: {name: {{ . | quote }}}
          {{- end }}
          ports:
            - {name: http, containerPort: 8470}
          startupProbe:
            httpGet: {path: /health/live, port: http, scheme: {{ $scheme }}}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 8
          lifecycle:
            # The service stops sending requests here a moment after the pod is told to stop.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - {name: state, mountPath: /var/lib/millrace}
            # RocksDB and the compression libraries unpack their native code here.
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /etc/millrace/config, readOnly: true}
            - {name: users, mountPath: /etc/millrace/users, readOnly: true}
            {{- if .Values.tls.secret }}
            - {name: tls, mountPath: /etc/millrace/tls, readOnly: true}
            {{- end }}
            {{- if .Values.kafka.filesSecret }}
            - {name: kafka, mountPath: /etc/millrace/kafka, readOnly: true}
            {{- end }}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: config, configMap: {name: {{ $name }}}}
        - name: users
          secret:
            secretName: {{ include "millrace.usersSecret" . | quote }}
            items: [{key: users, path: users}]
        {{- with .Values.tls.secret }}
        - {name: tls, secret: {secretName: {{ . | quote }}}}
        {{- end }}
        {{- with .Values.kafka.filesSecret }}
        - {name: kafka, secret: {secretName: {{ . | quote }}}}
        {{- end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
      affinity:
        {{- with .Values.affinity }}{{ toYaml . | nindent 8 }}{{ else }}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {{- include "millrace.selector" . | nindent 20 }}
        {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.persistence.size }}}
