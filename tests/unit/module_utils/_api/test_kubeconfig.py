import os
import subprocess
import sys

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import kubeconfig, plain_yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import api_path, connect, local_server
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from hypothesis import given
from hypothesis import strategies as st

KUBELET_CONF = """\
apiVersion: v1
clusters:
- cluster:
    certificate-authority-data: Y2E=
    server: https://[::1]:6443
  name: default-cluster
contexts:
- context:
    cluster: default-cluster
    user: system:node:cp1
  name: system:node:cp1@kubernetes
current-context: system:node:cp1@kubernetes
preferences: {}
users:
- name: system:node:cp1
  user:
    client-certificate: current.pem
    client-key: current.pem
    token: hunter2
"""


@pytest.fixture(params=[True, False], ids=["pyyaml", "plain"])
def path(request, tmp_path, monkeypatch):
    monkeypatch.setattr(kubeconfig, "HAS_YAML", request.param)
    (tmp_path / "current.pem").write_text("pem")
    (tmp_path / "kubelet.conf").write_text(KUBELET_CONF)
    return tmp_path / "kubelet.conf"


def test_a_kubelets_kubeconfig_is_read_and_its_secrets_are_not_shown(path):
    found = kubeconfig.load(str(path))
    assert found == kubeconfig.Credentials("https://[::1]:6443", b"ca", b"pem", b"pem", "hunter2")
    assert "hunter2" not in repr(found)


def test_a_wrong_context_lists_the_right_ones(path):
    with pytest.raises(BallastError, match="Choose one of: system:node:cp1@kubernetes"):
        kubeconfig.load(str(path), "other")


@pytest.mark.parametrize("text", ["", "hunter2", "token: [hunter2", "a: b\n  c: hunter2"])
def test_a_damaged_file_is_refused_without_quoting_it(path, text):
    path.write_text(text)
    with pytest.raises(BallastError, match="cannot be read as a kubeconfig") as caught:
        kubeconfig.load(str(path))
    assert "hunter2" not in str(caught.value)


def test_an_unusable_certificate_and_a_missing_file_are_explained(path):
    for backend in ("builtin", "official"):
        with pytest.raises(BallastError, match="unusable"):
            connect(str(path), backend=backend)
    with pytest.raises(BallastError, match="Cannot read"):
        connect(f"{path}.missing")


words = st.text("abc1:/@.-='", min_size=1, max_size=8)
mappings = st.recursive(
    st.dictionaries(st.sampled_from("abc"), words | st.booleans() | st.none()),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner | st.lists(inner | words, max_size=3)),
)


@given(mappings)
def test_the_plain_parser_agrees_with_pyyaml(document):
    assert plain_yaml.parse(yaml.safe_dump(document)) == document


@pytest.mark.parametrize(("address", "url"), [("192.0.2.1", "https://192.0.2.1:7443"), ("::1", "https://[::1]:7443")])
def test_the_local_server_comes_from_the_manifest(tmp_path, address, url):
    manifest = tmp_path / "kube-apiserver.yaml"
    assert local_server(str(manifest)) is None
    manifest.write_text(yaml.safe_dump({"command": [f"--advertise-address={address}", "--secure-port=7443"]}))
    assert local_server(str(manifest)) == url


def test_path_segments_are_escaped():
    assert api_path("nodes", "a/b?c") == "/nodes/a%2Fb%3Fc"


@pytest.mark.parametrize("hidden", ["", "sys.modules['yaml'] = None"])
def test_importing_needs_neither_pyyaml_nor_the_official_client(hidden):
    script = f"""import sys; {hidden}
import ansible_collections.ballast.kubeadm.plugins.module_utils._api.operations
assert "kubernetes" not in sys.modules"""
    subprocess.run(
        [sys.executable, "-c", script], env={"PYTHONPATH": os.environ["ANSIBLE_COLLECTIONS_PATH"]}, check=True
    )
