"""A cluster as a team has it: applications, an aggregated API, a custom resource, and people who log in with OIDC."""

import base64
import json
import subprocess
import time
from pathlib import Path

from tests.e2e.harness import TOOLBOX, address, eventually, flag, resource

ISSUER = f"https://{address('w1')}:9443"
CA_FILE = "/etc/kubernetes/pki/oidc-ca.crt"
VARIABLES = {
    "cluster_configuration": flag(
        "apiServer",
        oidc_issuer_url=ISSUER,
        oidc_client_id="kubernetes",
        oidc_ca_file=CA_FILE,
        oidc_username_claim="email",
        oidc_groups_claim="groups",
    ),
    "node_labels": {"tier": "apps"},
}
_API = "stock.example.org/v1"
_SERVE = ["/usr/bin/python3", "/opt/shop/server.py", "/opt/shop/both.pem", "/opt/shop/pages.json"]


def _openssl(*words, stdin=b""):
    return subprocess.run(["openssl", *words], input=stdin, check=True, capture_output=True).stdout


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def prepare(lab):
    """Before the build: start the issuer on w1, and have the API servers trust it."""
    key, certificate = lab.inventory.parent / "shop.key", lab.inventory.parent / "shop.crt"
    subject = ("-subj", "/CN=shop", "-addext", f"subjectAltName=IP:{address('w1')}")
    _openssl("req", "-x509", "-nodes", *subject, "-keyout", key, "-out", certificate)
    modulus = bytes.fromhex(_openssl("rsa", "-in", key, "-noout", "-modulus").decode().partition("=")[2])
    items = {"name": "items", "singularName": "item", "namespaced": False, "kind": "Item", "verbs": ["get"]}
    pages = {
        "/.well-known/openid-configuration": {"issuer": ISSUER, "jwks_uri": f"{ISSUER}/keys"},
        "/keys": {"keys": [{"kty": "RSA", "alg": "RS256", "use": "sig", "n": _encoded(modulus), "e": "AQAB"}]},
        f"/apis/{_API}": {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": _API, "resources": [items]},
    }
    files = {
        "server.py": Path(__file__).with_name("shop_server.py").read_text(),
        "both.pem": certificate.read_text() + key.read_text(),
        "pages.json": json.dumps(pages),
    }
    for host in lab.hosts:
        for name, text in files.items():
            lab.ssh(host, f"mkdir -p /opt/shop && cat > /opt/shop/{name}", stdin=text)
    lab.ssh("w1", f"systemd-run --unit=issuer {' '.join(_SERVE)} 9443")
    lab.set(**VARIABLES, files__shop=[{"dest": CA_FILE, "content": certificate.read_text()}])


def _workload(kind, name, container, pod, **spec):
    labels, container = {"app": name}, {"name": name, "image": TOOLBOX, **container}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container], **pod}}
    template["spec"]["terminationGracePeriodSeconds"] = 1
    return resource("apps/v1", kind, name, spec={"selector": {"matchLabels": labels}, "template": template, **spec})


def _mounts(**volumes):
    mounts = [{"name": name, "mountPath": f"/{name}", "readOnly": True} for name in volumes]
    return {"volumeMounts": mounts}, {"volumes": [{"name": name, **source} for name, source in volumes.items()]}


def _service(name, port, **spec):
    return resource("v1", "Service", name, spec={"selector": {"app": name}, "ports": [port], **spec})


def open_for_business(lab):
    idle, ready = (
        {"command": ["sleep", "999999"]},
        {"readinessProbe": {"tcpSocket": {"port": 8080}, "periodSeconds": 2}},
    )
    www, www_volumes = _mounts(www={"configMap": {"name": "web"}}, login={"secret": {"secretName": "web"}})
    host, host_volumes = _mounts(host={"hostPath": {"path": "/"}})
    web = {"command": ["httpd", "-f", "-p", "8080", "-h", "/www"], **ready, **www}
    budget = {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}}
    own = [
        resource("v1", "ConfigMap", "web", data={"index.html": "open"}),
        resource("v1", "Secret", "web", stringData={"password": "for the shop"}),
        _workload("Deployment", "web", web, {"nodeSelector": {"tier": "apps"}, **www_volumes}, replicas=2),
        _service("web", {"port": 80, "targetPort": 8080, "nodePort": 30080}, type="NodePort"),
        resource("policy/v1", "PodDisruptionBudget", "web", spec=budget),
        _workload("DaemonSet", "agent", {**idle, **host}, {"tolerations": [{"operator": "Exists"}], **host_volumes}),
        _workload("StatefulSet", "store", idle, {}, serviceName="store"),
        _workload(
            "Deployment", "stock", {"command": ["chroot", "/host", *_SERVE, "8080"], **ready, **host}, host_volumes
        ),
        _service("stock", {"port": 443, "targetPort": 8080}),
    ]
    api = {"group": "stock.example.org", "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 100}
    api.update(service={"namespace": "shop", "name": "stock"}, insecureSkipTLSVerify=True)
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    orders = {"group": "example.org", "scope": "Namespaced", "names": {"plural": "orders", "kind": "Order"}}
    rbac = "rbac.authorization.k8s.io"
    viewers = {"subjects": [{"kind": "Group", "name": "staff"}], "roleRef": {"kind": "ClusterRole", "name": "view"}}
    lab.apply(
        resource("v1", "Namespace", "shop"),
        *({**item, "metadata": {**item["metadata"], "namespace": "shop"}} for item in own),
        resource("apiregistration.k8s.io/v1", "APIService", "v1.stock.example.org", spec=api),
        resource(
            "apiextensions.k8s.io/v1",
            "CustomResourceDefinition",
            "orders.example.org",
            spec={**orders, "versions": [version]},
        ),
        resource(f"{rbac}/v1", "ClusterRoleBinding", "staff", **viewers),
    )
    eventually(lambda: not faults(lab))
    return lab


def _id_token(lab):
    claims = {"iss": ISSUER, "aud": "kubernetes", "email": "staff@example.org", "groups": ["staff"]}
    parts = ({"alg": "RS256"}, {**claims, "exp": int(time.time()) + 600})
    text = ".".join(_encoded(json.dumps(part).encode()) for part in parts)
    signature = _openssl("dgst", "-sha256", "-sign", lab.inventory.parent / "shop.key", stdin=text.encode())
    return f"{text}.{_encoded(signature)}"


def faults(lab):
    """What does not work, as its users would find."""
    review = resource("authentication.k8s.io/v1", "TokenReview", "", spec={"token": _id_token(lab)})
    login = lab.attempt("kubectl", "create", "--filename=-", "--output=json", stdin=json.dumps(review))
    fetch = ("exec", "--namespace=shop", "store-0", "--", "wget", "-qO-", "-T3", "http://web.shop.svc.cluster.local")
    works = {
        "login": '"username": "staff@example.org"' in login.stdout and '"staff"' in login.stdout,
        "aggregated API": "items" in lab.attempt("kubectl", "get", f"--raw=/apis/{_API}").stdout,
        "web": lab.attempt("kubectl", *fetch).stdout == "open",
    }
    return [name for name, does in works.items() if not does]
