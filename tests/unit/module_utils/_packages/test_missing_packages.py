"""Where a package or a valid key is not to be had."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import downloads, openpgp
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages.software import Source

from tests.unit.module_utils.simulation import failed

VERSION, SOURCE = Version(1, 34, 3), Source("packages", "", "http://mirror.invalid", "http://mirror.invalid/key")


@pytest.fixture(autouse=True)
def expired_key(monkeypatch):
    monkeypatch.setattr(downloads, "fetch", lambda _url, **_options: b"key")
    monkeypatch.setattr(downloads, "exists", lambda _url: True)
    monkeypatch.setattr(openpgp, "read", lambda _key: openpgp.Key("ab" * 20, 86400))


@pytest.mark.parametrize(("offered", "package"), [("1.5", "containernetworking-plugins"), ("", "kubernetes-cni")])
def test_cni_plugins_come_from_kubernetes_where_the_distribution_has_none(node, offered, package):
    node.install("dnf")
    node.answers["repoquery"] = offered
    SOURCE.install_cni_plugins(VERSION)
    assert [line.split()[-1] for line in node.ran(" install ")] == [package]
    assert node.files("/etc/yum.repos.d") == {}


def test_with_no_package_of_cni_plugins_the_error_says_where_to_put_them(node):
    node.install("dnf")
    node.answers["install kubernetes-cni"] = failed()
    with pytest.raises(BallastError, match="plugins into /opt/cni/bin"):
        SOURCE.install_cni_plugins(VERSION)


def test_apts_refusal_of_an_expired_key_names_the_other_install_method(node):
    node.install("apt-get")
    node.answers["update"] = failed("W: GPG error: EXPKEYSIG")
    refusal = SOURCE.trust(VERSION).refusal
    assert "expired on 1970-01-02" in refusal and "kubeadm_install_method: binaries" in refusal


def test_and_so_does_dnfs(node):
    node.install("dnf")
    node.answers[" install "] = failed("GPG check FAILED")
    with pytest.raises(BallastError, match=r"(?s)GPG check FAILED.*kubeadm_install_method: binaries"):
        SOURCE.install(VERSION)
