"""Facts read from the files that kubeadm left.

Single values are picked out by pattern. PyYAML does not serve, since a host is read before anything is installed on it,
and a damaged manifest must still yield what it can. Neither does kubeadm, which has no command that prints them.
Whole files are compared on the controller, with a real parser.
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import socket
from functools import cache
from glob import glob

from .._api import kubeconfig
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, as_list, dig, flag_words, parse_flags
from .._base.versions import Version
from .._config.identity import Identity
from . import record, system, transaction

_FLAGS_VARIABLE = "KUBELET_KUBEADM_ARGS"
_IMAGE = re.compile(r"""^\s*(?:- )?image: ["']?([^\s"']+)""", re.MULTILINE)
_VERSION = re.compile(r"\d+\.\d+\.\d+")
_PEM_BLOCK = re.compile(r"-----BEGIN .*?-----END [A-Z ]+-----", re.DOTALL)


def settled_text(path: str) -> str | None:
    return system.read_text(transaction.settled(path))


def manifest_flags(text: str | None) -> Tree:
    return parse_flags(re.findall(r"""^\s*- ["']?(--.*?)["']?\s*$""", text or "", re.MULTILINE))


def flags(component: str) -> Tree:
    """Read a pod's flags from its manifest, or from our copy of it if someone deleted it."""
    text = settled_text(layout.manifest_path(component)) or record.read().written.get(component)
    return manifest_flags(text)


def flag(component: str, name: str, default: str = "") -> str:
    return _last_value(flags(component), name, default)


def flag_on_trial(component: str, name: str) -> str:
    """Read a flag from the manifest in place, in mid-change too."""
    return _last_value(manifest_flags(system.read_text(layout.manifest_path(component))), name, "")


def _last_value(flags_by_name: Tree, name: str, default: str) -> str:
    return str([default, *as_list(flags_by_name.get(name))][-1])


def image_of(text: str | None) -> str:
    match = _IMAGE.search(text or "")
    return match.group(1) if match else ""


def version_in(text: str | None) -> Version | None:
    match = _VERSION.search(text or "")
    return Version.parse(match.group()) if match else None


def image_version(manifest: str | None) -> Version | None:
    return version_in(image_of(manifest).partition("@")[0].rpartition(":")[2])


def binary_version(path: str | None, name: str) -> Version | None:
    try:
        found = os.stat(path or "")
    except OSError:
        return None
    return _asked_version(path, name, (found.st_ino, found.st_ctime_ns))


@cache
def _asked_version(path: str, name: str, _identity: tuple[int, int]) -> Version | None:
    """Ask a program for its version only once: starting it takes longer than most of what a step does."""
    arguments = {"kubeadm": ["version", "-o", "short"], "kubectl": ["version", "--client"]}.get(name, ["--version"])
    output = system.attempt(path, *arguments, timeout=30).stdout
    return version_in(output.partition(" v")[2] or output)


def kubelet_flags() -> Tree:
    """Read the kubelet's flags as the last finished change left them."""
    return kubelet_flags_in(settled_text(layout.KUBELET_FLAGS))


def kubelet_flags_on_trial() -> Tree:
    """Read the flags that a kubelet gets if it starts now, in mid-change too."""
    return kubelet_flags_in(system.read_text(layout.KUBELET_FLAGS))


def kubelet_flags_in(text: str | None) -> Tree:
    match = re.search(rf'^{_FLAGS_VARIABLE}="?(.*?)"?$', text or "", re.MULTILINE)
    return parse_flags(match.group(1).split()) if match else {}


def kubelet_flags_text(flags_by_name: Tree) -> str:
    return f'{_FLAGS_VARIABLE}="{" ".join(flag_words(flags_by_name))}"\n'


def certificates_in(data: bytes | None) -> str:
    """Pick out the certificates: the kubelet keeps its key in the same file."""
    blocks = re.findall(rb"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----\n?", data or b"", re.DOTALL)
    return b"".join(blocks).decode()


def pem_blocks(text: str) -> list[str]:
    return [f"{block}\n" for block in _PEM_BLOCK.findall(text)]


def pem_bodies(text: str) -> list[bytes]:
    return [base64.b64decode(body) for body in re.findall(r"-----BEGIN [A-Z ]+-----(.*?)-----END", text, re.DOTALL)]


def credentials(path: str) -> kubeconfig.Credentials | None:
    try:
        return kubeconfig.load(path)
    except (BallastError, OSError):
        return None


def kubelet_certificate() -> str:
    found = credentials(layout.KUBELET_CONF)
    return certificates_in(found.certificate if found else system.read_bytes(layout.KUBELET_CERTIFICATE))


def certified_node_name() -> str | None:
    prefix = b"system:node:"
    for der in pem_bodies(kubelet_certificate())[:1]:
        start = der.find(prefix)
        if start > 0:
            return der[start + len(prefix) : start + der[start - 1]].decode()  # DER puts the length first
    return None


def is_etcd_host() -> bool:
    """Say whether this host runs a member of etcd, and is no Node."""
    return record.read().etcd_only


def pki_dir() -> str:
    if is_etcd_host():
        return flag(layout.ETCD, "cert-file", f"{layout.DEFAULT_PKI_DIR}/etcd/").rsplit("/", 2)[0]
    return flag(layout.API_SERVER, "tls-cert-file", f"{layout.DEFAULT_PKI_DIR}/").rpartition("/")[0]


def key_pair(name: str) -> tuple[str, str]:
    return layout.key_pair(pki_dir(), name)


def certificates() -> dict[str, str]:
    """Read the certificates, by the names that `kubeadm certs renew` knows them under."""
    pki = pki_dir()
    found = {
        path[len(pki) + 1 : -len(".crt")].replace("/", "-"): certificates_in(
            system.read_bytes(transaction.settled(path))
        )
        for path in [*glob(f"{pki}/*.crt"), *glob(f"{pki}/etcd/*.crt")]
    }
    for name in ("admin.conf", "super-admin.conf", "controller-manager.conf", "scheduler.conf"):
        own = credentials(transaction.settled(f"{layout.KUBERNETES_DIR}/{name}"))
        found[name] = certificates_in(own.certificate if own else None)
    return {name: text for name, text in found.items() if text}


def has_external_ca() -> bool:
    """Say whether this control-plane node has its certificates, but no key to sign with."""
    return os.path.exists(key_pair("apiserver")[0]) and not os.path.exists(key_pair("ca")[1])


def kubelet_certificate_is_embedded() -> bool:
    """Say whether kubelet.conf holds the certificate itself. Then the kubelet's own renewals never reach it."""
    return "client-certificate-data:" in (system.read_text(layout.KUBELET_CONF) or "")


def ca_certificate() -> str:
    on_disk = system.read_bytes(f"{pki_dir()}/ca.crt")
    found = None if on_disk else credentials(layout.KUBELET_CONF) or credentials(layout.BOOTSTRAP_CONF)
    return certificates_in(found.ca if found else on_disk)


def digests_in(bundle: str) -> list[str]:
    return [hashlib.sha256(der).hexdigest() for der in pem_bodies(bundle)]


def founding_identity() -> Tree:
    """Return the `id` and `authorities` of a cluster that has had no CA but this host's."""
    digests = digests_in(ca_certificate())[:1]
    return {"id": digests[0], "authorities": digests} if digests else {}


def cri_socket() -> str:
    stated = re.search(
        r"^containerRuntimeEndpoint *: *(unix:\S+)", settled_text(layout.KUBELET_CONFIG) or "", re.MULTILINE
    )
    endpoint = kubelet_flags().get("container-runtime-endpoint") or (stated and stated.group(1))
    return "unix://" + str(endpoint or layout.CONTAINERD_SOCKET).removeprefix("unix://")


def identity() -> Identity:
    """Read who this node is. The address is empty on a worker whose kubelet chooses its own."""
    kubelet = kubelet_flags()
    return Identity(
        name=certified_node_name() or kubelet.get("hostname-override") or socket.gethostname().lower(),
        address=flag(layout.API_SERVER, "advertise-address") or str(kubelet.get("node-ip", "")).partition(",")[0],
        port=int(re.sub(r"\D", "", flag(layout.API_SERVER, "secure-port")) or layout.API_PORT),
        cri_socket=cri_socket(),
    )


def local_server() -> str:
    node = identity()
    return f"https://{layout.host_port(node.address or '127.0.0.1', node.port)}"


def etcd_prefix() -> str:
    """Return the prefix of etcd's keys as the API server reads its flag, which may lack the first slash."""
    return os.path.normpath("/" + flag(layout.API_SERVER, "etcd-prefix", "/registry").strip("/")).rstrip("/")


def etcd_data_dir() -> str:
    return flag(layout.ETCD, "data-dir", layout.DEFAULT_ETCD_DIR)


def configured_variables() -> set[str]:
    """Name the variables that the API server has from `extraEnvs`, not from kubeadm's own environment."""
    return set(dig(record.read().cluster, "apiServer", "extraEnvs") or {})


def cni_configs() -> list[str]:
    """List the CNI's configuration files. A runtime uses the first."""
    names = system.list_dir(layout.CNI_CONFIG_DIR)
    return [f"{layout.CNI_CONFIG_DIR}/{name}" for name in names if name.endswith((".conf", ".conflist", ".json"))]
