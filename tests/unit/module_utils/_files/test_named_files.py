"""The files that the control plane's settings name, on their way to a new host."""

import os
import shutil
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.cluster import normalise
from ansible_collections.ballast.kubeadm.plugins.module_utils._files import named_files
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import kernel_defaults


def found(node, cluster, patches=(), has_joined=True):
    files = named_files.observe(normalise(cluster, "test"), patches, has_joined=has_joined)
    return {"/" + os.path.relpath(path, node.path("/")): file for path, file in files.items()}


def test_kubesprays_files_are_found_and_none_that_kubeadm_makes(node):
    pki, scheduler = node.path("/etc/kubernetes/ssl"), str(node.put("/etc/kubernetes/scheduling.yaml", "a: 1"))
    for name in ("secrets_encryption.yaml", "ca.crt", "unnamed"):
        node.put(f"/etc/kubernetes/ssl/{name}", name)
    flags = {"encryption-provider-config": f"{pki}/secrets_encryption.yaml", "client-ca-file": f"{pki}/ca.crt"}
    volume = {"name": "a", "hostPath": scheduler, "mountPath": scheduler}
    cluster = {"certificatesDir": pki, "apiServer": {"extraArgs": flags}, "scheduler": {"extraVolumes": [volume]}}

    assert {path: file.named_by for path, file in found(node, cluster).items()} == {
        "/etc/kubernetes/scheduling.yaml": [scheduler],
        "/etc/kubernetes/ssl/secrets_encryption.yaml": [flags["encryption-provider-config"]],
    }
    assert "/etc/kubernetes/ssl/unnamed" in found(node, cluster, has_joined=False)


def test_a_file_is_followed_through_a_patched_mount_but_not_out_of_it(node):
    outside = node.put("/private", "x")
    node.put("/admission/main.yaml", f"path: limits.yaml\nother: {outside}\nlog: /inside/audit.log")
    node.put("/admission/limits.yaml", "x" * (named_files.LARGEST_BYTES + 1))
    node.put("/admission/audit.log", "x")
    spec = {
        "containers": [{"name": "kube-apiserver", "volumeMounts": [{"name": "a", "mountPath": "/inside"}]}],
        "volumes": [{"name": "a", "hostPath": {"path": node.path("/admission")}}],
    }
    cluster = {"apiServer": {"extraArgs": {"admission-control-config-file": "/inside/main.yaml"}}}

    files = found(node, cluster, [{"target": "kube-apiserver", "patch": {"spec": spec}}])

    assert {path: bool(file.digest) for path, file in files.items()} == {
        "/admission/main.yaml": True,
        "/admission/limits.yaml": False,
    }


def test_files_arrive_whole_over_the_folder_of_a_failed_join_and_keep_what_they_replace(node):
    paths = [Path(node.put(f"/etc/theirs/{name}", "")) for name in ("deep/new", "folder", "stale")]
    for path in paths:
        path.write_bytes(b"\xff\0" + path.name.encode())
        path.chmod(0o640)
    parcel = named_files.pack(list(map(str, paths)))
    shutil.rmtree(node.path("/etc/theirs"))
    paths[1].mkdir(parents=True)
    paths[2].write_text("old")

    assert [named_files.unpack(parcel), named_files.unpack(parcel)] == [True, False]

    assert [(path.read_bytes()[2:].decode(), path.stat().st_mode & 0o777) for path in paths] == [
        (path.name, 0o640) for path in paths
    ]
    assert Path(f"{layout.ORIGINALS_DIR}{paths[2]}").read_text() == "old"
    with pytest.raises(BallastError, match="has gone"):
        named_files.pack([node.path("/etc/none")])


def test_the_kubelets_sysctls_are_set_now_and_for_the_next_boot(node):
    live = Path(node.put("/proc/sys/kernel/panic", "0\n"))
    assert [kernel_defaults.apply(), kernel_defaults.apply()] == [True, False]
    assert live.read_text() == "10"
    assert "vm.overcommit_memory = 1\n" in Path(layout.KUBELET_SYSCTL_CONFIG).read_text()
