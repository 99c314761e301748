"""The kinds of key in kubeadm_keys, and where a control-plane node keeps them."""

from __future__ import annotations

from .._base import layout

CA, FRONT_PROXY_CA, ETCD_CA, SERVICE_ACCOUNT, ENCRYPTION = KINDS = (
    "ca",
    "front_proxy_ca",
    "etcd_ca",
    "service_account",
    "encryption",
)
# What the cluster had before. For encryption, that is plain text.
INITIAL = "initial"
# By kind, kubeadm's name for the CA.
AUTHORITIES = {CA: "ca", FRONT_PROXY_CA: "front-proxy-ca", ETCD_CA: "etcd-ca"}
PROVIDER = "secretbox"

# These lie in the PKI's folder, which the static pods mount and a backup holds.
STORE = "ballast-keys.json"
ENCRYPTION_FILE = "ballast-encryption.json"
# The controller manager signs with one certificate, and refuses a bundle.
SIGNER_FILE = "ballast-signer.pem"


def own_files(pki_dir: str) -> list[str]:
    return [f"{pki_dir}/{name}" for name in (STORE, ENCRYPTION_FILE, SIGNER_FILE)]


def key_files(pki_dir: str, kind: str) -> tuple[str, str]:
    """Return kubeadm's files for what is accepted, and for the private key in use."""
    if kind in AUTHORITIES:
        return layout.key_pair(pki_dir, AUTHORITIES[kind])
    return f"{pki_dir}/sa.pub", f"{pki_dir}/sa.key"
