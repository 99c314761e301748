apiVersion: v1
kind: ServiceAccount
metadata: {name: vxlan}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: vxlan}
rules:
  - {apiGroups: ["", discovery.k8s.io], resources: [nodes, services, endpointslices], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: vxlan}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: vxlan}
subjects: [{kind: ServiceAccount, name: vxlan, namespace: {{ .Release.Namespace }}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: vxlan}
spec:
  selector: {matchLabels: {app: vxlan}}
  updateStrategy: {rollingUpdate: {maxUnavailable: 100%}}
  template:
    metadata: {labels: {app: vxlan}}
    spec:
      serviceAccountName: vxlan
      hostNetwork: true
      hostPID: true
      tolerations: [{operator: Exists}]
      terminationGracePeriodSeconds: 1
      containers:
        - name: agent
          image: {{ .Values.image | quote }}
          securityContext: {privileged: true}
          # The image has only BusyBox, so the agent runs on the host's Python.
          command:
            - sh
            - -c
            - |
              cd /var/run/secrets/kubernetes.io/serviceaccount
              TOKEN=$(cat token) CA=$(cat ca.crt) exec nsenter -t 1 -m -- python3 -c "$AGENT"
          env:
            - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: VALUES, value: {{ toJson .Values | quote }}}
            - {name: AGENT, value: {{ .Files.Get "agent.py" | quote }}}
          readinessProbe: {exec: {command: [sh, -c, test -e /run/$POD]}, periodSeconds: 2}
