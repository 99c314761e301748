image: registry.k8s.io/lab/toolbox:1
apiServer: https://127.0.0.1:7443
podSubnet: 10.244.0.0/16
port: 8472
mtu: 1450
services: false
