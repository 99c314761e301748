"""Who reads a file, and what else gives the kubelet its flags."""

import json

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._files.readers import readers_of
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import unit
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import ForeignFlag

from tests.unit.module_utils.simulation import API


def readers(node, *paths, flags=()):
    container = {"name": API, "command": [API, *flags], "volumeMounts": [{"name": "a", "mountPath": "/inside"}]}
    pod = {"spec": {"containers": [container], "volumes": [{"name": "a", "hostPath": {"path": node.path("/outside")}}]}}
    return list(readers_of([node.path(path) for path in paths], {API: json.dumps(pod)}).values())


def test_a_file_is_followed_through_a_mount_and_through_other_files(worker):
    worker.put("/outside/admission.yaml", "plugins:\n- path: limits.yaml\n# - path: /inside/unused.yaml\n")
    worker.put("/outside/limits.yaml", "kubeConfigFile: /inside/deep/hook.conf")
    files = ("/outside/admission.yaml", "/outside/limits.yaml", "/outside/deep/hook.conf", "/outside/unused.yaml")
    assert readers(worker, *files, flags=["--config=/inside/admission.yaml"]) == [[API], [API], [API], []]


def test_the_kubelet_and_containerd_read_what_their_files_name(worker):
    worker.put(layout.KUBELET_CONFIG, f"resolvConf: {worker.path('/etc/pods.conf')}")
    worker.put(layout.CONTAINERD_CONFIG, f'imports = ["{worker.path("/etc/conf.d")}/*.toml"]')
    assert readers(worker, "/etc/pods.conf", "/etc/conf.d/a.toml", "/etc/other") == [["kubelet"], ["containerd"], []]


def test_flags_from_the_unit_and_its_environment_files_are_found_with_their_source(worker):
    extra = worker.put("/etc/default/kubelet", '# KUBELET_EXTRA_ARGS=--v=9\nKUBELET_EXTRA_ARGS="--max-pods 40"\n')
    worker.answers["--property=ExecStart"] = (
        "ExecStart={ path=kubelet ; argv[]=kubelet $EARLY $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS ; }\n"
        f'Environment="EARLY=--config={layout.KUBELET_CONFIG} --v=2"\nEnvironmentFiles={extra} (ignore_errors=yes)'
    )
    assert unit.foreign_flags() == {
        "v": ForeignFlag("2", "the kubelet's unit", late=False),
        "max-pods": ForeignFlag("40", str(extra), late=True),
    }
