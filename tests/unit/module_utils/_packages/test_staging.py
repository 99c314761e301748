"""What an upgrade asks of the mirrors."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import downloads, staging
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages.software import Source


@pytest.mark.parametrize(("has_kube_proxy", "missing"), [(True, ["k8s.example.org/kube-proxy:v1.34.3"]), (False, [])])
def test_a_cluster_without_kube_proxy_needs_no_image_of_it(monkeypatch, has_kube_proxy, missing):
    monkeypatch.setattr(downloads, "exists", lambda url, *_types: "kube-proxy" not in url)
    found = staging.survey(
        Source("binaries", "http://mirror", "http://mirror"),
        since_minor=34,
        target=Version(1, 34, 3),
        known=[],
        repository="k8s.example.org",
        registry_mirrors={"k8s.example.org": ["http://mirror"]},
        has_kube_proxy=has_kube_proxy,
    )
    assert found.releases["1.34.3"].missing_images == missing
