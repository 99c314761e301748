"""Kubernetes debs, shaped like the official ones."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from lab import binaries, cache, debian
from lab.shell import run, write

KUBELET_UNIT = """\
[Unit]
Description=Kubernetes node agent
Wants=network-online.target
After=network-online.target

[Service]
ExecStart=/usr/bin/kubelet
Restart=always
StartLimitInterval=0
RestartSec=10

[Install]
WantedBy=multi-user.target
"""
KUBEADM_DROP_IN = """\
[Service]
Environment="KUBELET_KUBECONFIG_ARGS=--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf \
--kubeconfig=/etc/kubernetes/kubelet.conf"
Environment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml"
EnvironmentFile=-/var/lib/kubelet/kubeadm-flags.env
EnvironmentFile=-/etc/default/kubelet
ExecStart=
ExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
"""
KUBELET_FILES = {
    "usr/lib/systemd/system/kubelet.service": KUBELET_UNIT,
    "etc/default/kubelet": "KUBELET_EXTRA_ARGS=\n",
    "DEBIAN/conffiles": "/etc/default/kubelet\n",
    "DEBIAN/postinst": '#!/bin/sh\n[ -n "$2" ] || systemctl preset kubelet.service || true\n',
}
KUBELET_NEEDS = "iptables, kubernetes-cni, iproute2, mount, conntrack, util-linux, ethtool, libc6"


def kubernetes(version: str) -> Path:
    kubelet = dict(KUBELET_FILES)
    if binaries.numbers(version) >= (1, 29):  # older kubeadm may refuse to join while this folder holds anything
        kubelet["etc/kubernetes/manifests/.kubelet-keep"] = ""

    def build(out: Path) -> None:
        programs = binaries.kubernetes(version)
        drop_in = {"usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf": KUBEADM_DROP_IN}
        for name, files, depends in (
            ("kubeadm", drop_in, "kubelet, kubectl" if binaries.numbers(version) < (1, 30) else ""),
            ("kubelet", kubelet, KUBELET_NEEDS),
            ("kubectl", {}, ""),
        ):
            _pack(out, name, version, {f"usr/bin/{name}": programs / name, **files}, depends)

    key = cache.key(kubelet, KUBELET_NEEDS, KUBEADM_DROP_IN)
    return cache.folder(f"kubernetes-debs-{version}-{key}", f"packaging Kubernetes {version}", build)


def cni() -> Path:
    def build(out: Path) -> None:
        plugins = {f"opt/cni/bin/{path.name}": path for path in (debian.unpacked() / "usr/lib/cni").iterdir()}
        _pack(out, "kubernetes-cni", "1.1.1", plugins, "")

    return cache.folder(f"cni-{debian.packages().name}", "packaging the CNI plugins", build)


def _pack(out: Path, name: str, version: str, files: Mapping[str, Path | str], depends: str) -> None:
    tree = out / name
    for path, content in files.items():
        if isinstance(content, Path):
            cache.link(content, tree / path)
        else:
            write(tree / path, content, 0o755 if content.startswith("#!") else 0o644)
    control = {
        "Package": name,
        "Version": f"{version}-1.1",
        "Architecture": debian.ARCH,
        "Maintainer": "Lab <lab@example.invalid>",
        "Depends": depends,
        "Description": f"{name}, packaged for the lab",
    }
    write(tree / "DEBIAN/control", "".join(f"{field}: {value}\n" for field, value in control.items() if value))
    run("dpkg-deb", "--root-owner-group", "-Znone", "--build", tree, out)
    shutil.rmtree(tree)
