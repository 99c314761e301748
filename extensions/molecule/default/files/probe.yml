---
apiVersion: v1
kind: Pod
metadata:
  name: server
  labels:
    app: web
spec:
  nodeName: w1
  containers:
    - name: toolbox
      image: registry.k8s.io/lab/toolbox:1
      args: [httpd, -f, -h, /etc]
---
apiVersion: v1
kind: Pod
metadata:
  name: client
spec:
  nodeName: w2
  containers:
    - name: toolbox
      image: registry.k8s.io/lab/toolbox:1
      args: [sleep, "86400"]
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
  ports:
    - port: 80
