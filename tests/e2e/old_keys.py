"""Credentials from before a rotation, and whether the running processes still take them."""

import base64
import json

from tests.e2e.harness import address, eventually, resource

KINDS = ("ca", "front_proxy_ca", "etcd_ca", "service_account", "encryption")
PKI = "/etc/kubernetes/pki"
SECRETS = {f"precious-{number}": f"swordfish-{number}" for number in range(20)}


def listing(*names):
    return {kind: list(names) for kind in KINDS}


def save(lab):
    """On cp1. A Secret holds a token too, as older clusters have them."""
    token = resource("v1", "Secret", "token", type="kubernetes.io/service-account-token")
    token["metadata"]["annotations"] = {"kubernetes.io/service-account.name": "default"}
    lab.apply(token, *(resource("v1", "Secret", name, stringData={"word": word}) for name, word in SECRETS.items()))
    lab.ssh("cp1", f"rm -rf old && cp -r {PKI} old && cp /etc/kubernetes/admin.conf old/")
    lab.ssh("cp1", "cat > old/token", stdin=lab.kubectl("create", "token", "default", "--duration=6h"))


def _user(lab, host, options):
    """Whom that API server takes the caller for. Its own certificate is beside the point here."""
    review = json.dumps({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"})
    url = f"https://{address(host)}:6443/apis/authentication.k8s.io/v1/selfsubjectreviews"
    answer = lab.ssh("cp1", f"curl -sSk {options} -H 'Content-Type: application/json' -d @- {url}", stdin=review)
    status = json.loads(answer)["status"]
    return None if status == "Failure" else status["userInfo"]["username"]


def _pair(name):
    return f"--cert old/{name}.crt --key old/{name}.key"


def accepted(lab):
    """By host, which of the old credentials work."""

    def on(host):
        kubelet = f"curl -fsk {_pair('apiserver-kubelet-client')} https://{address(host)}:10250/healthz"
        works = {"kubelet": lab.holds("cp1", kubelet)}
        if host.startswith("cp"):
            etcd = f"curl -fsk {_pair('apiserver-etcd-client')} https://{address(host)}:2379/version"
            admin = f"kubectl --kubeconfig=old/admin.conf --server=https://{address(host)}:6443 get nodes"
            works |= {
                "kubeconfig": lab.holds("cp1", admin),
                "certificate": _user(lab, host, _pair("apiserver-kubelet-client")),
                "front proxy": _user(lab, host, f"{_pair('front-proxy-client')} -H 'X-Remote-User: someone'"),
                "token": _user(lab, host, '-H "Authorization: Bearer $(cat old/token)"'),
                "etcd": lab.holds("cp1", etcd),
            }
        return {name for name, found in works.items() if found}

    return {host: on(host) for host in lab.hosts}


def assert_all_work(lab):
    everything = {"kubelet", "kubeconfig", "certificate", "front proxy", "token", "etcd"}
    assert accepted(lab) == {host: everything if host.startswith("cp") else {"kubelet"} for host in lab.hosts}


def assert_none_works(lab):
    assert accepted(lab) == {host: set() for host in lab.hosts}
    old = lab.ssh("cp1", "sed -sn 5p old/ca.crt old/front-proxy-ca.crt").split()
    assert not [line for line in old if line in json.dumps(lab.get("configmaps", "--all-namespaces"))]
    token = base64.b64decode(lab.get("secret", "token")["data"]["token"]).decode()
    assert _user(lab, "cp1", f"-H 'Authorization: Bearer {token}'") == "system:serviceaccount:default:default"


def assert_secrets_are_under(lab, name):
    """As etcd holds them, and as every API server reads them."""
    values = json.loads(lab.etcdctl("get --prefix /registry/secrets/ -w json"))["kvs"]
    prefix = b"k8s\0" if name == "initial" else f"k8s:enc:secretbox:v1:{name}:".encode()
    assert len(values) > len(SECRETS)
    assert all(base64.b64decode(each["value"]).startswith(prefix) for each in values)
    for host in lab.control_planes:
        command = f"kubectl --kubeconfig=/etc/kubernetes/admin.conf --server=https://{address(host)}:6443"
        items = json.loads(lab.ssh(host, f"{command} get secrets --output=json"))["items"]
        words = {item["metadata"]["name"]: base64.b64decode(item["data"].get("word", "")).decode() for item in items}
        assert SECRETS.items() <= words.items()


def assert_add_ons_follow(lab, client, server):
    """A new Service works only if kube-proxy and CoreDNS still hear from the API."""
    lab.kubectl("delete", "service", "server", "--ignore-not-found")
    lab.assert_pods_talk(client, server)
    assert eventually(lambda: lab.attempt("kubectl", "logs", "deployment/client").returncode == 0)
