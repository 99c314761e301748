"""A manifest from a URL gets the checks that the controller gives a file."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import manifests
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
NUMBERED = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: 2027}}"


@pytest.mark.parametrize(
    ("text", "words"), [(BOMB, "runaway YAML aliases"), (NUMBERED, "put it in quotes")], ids=["aliases", "number"]
)
def test_a_bad_download_is_named(monkeypatch, text, words):
    monkeypatch.setattr(manifests.downloads, "fetch", lambda _url: text.encode())
    with pytest.raises(BallastError, match=f"https://example.org/a.yml .*{words}"):
        manifests.load(["https://example.org/a.yml"])
