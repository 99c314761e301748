"""Charts for tests, packed as `helm package` would."""

import io
import json
import tarfile

SETTINGS = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data: {values: {{ toJson .Values | quote }}}
{{- if .Values.password }}{{ fail (print "bad " .Values.password) }}{{ end }}
"""
WORKLOAD = """\
{{- if .Values.image }}
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  selector: {matchLabels: {app: {{ .Release.Name }}}}
  template:
    metadata: {labels: {app: {{ .Release.Name }}}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: a, image: {{ .Values.image | quote }}, command: [sleep, "999999"]}]
{{- end }}
"""
# Whatever objects the values list.
OBJECTS = """\
{{- range .Values.objects }}
---
{{ toYaml . }}
{{- end }}
"""


def archive(version="1.0.0", **more):
    files = {"Chart.yaml": json.dumps({"apiVersion": "v2", "name": "example", "version": version}), **more}
    files |= {
        "templates/settings.yaml": SETTINGS,
        "templates/workload.yaml": WORKLOAD,
        "templates/objects.yaml": OBJECTS,
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"example/{name}")
            entry.size = len(text)
            tar.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()
