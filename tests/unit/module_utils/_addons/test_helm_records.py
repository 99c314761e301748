"""Reading what Helm has rendered."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.revisions import objects_in
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

HEAD = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"


def test_a_later_anchor_replaces_an_earlier_one():
    text = f"{HEAD}data: {{a: &x one, b: *x, c: &x {{m: 1}}, d: {{<<: *x}}, e: '2', f: é &x, g: }}\n"
    data = {"a": "one", "b": "one", "c": {"m": 1}, "d": {"m": 1}, "e": "2", "f": "é &x", "g": None}
    assert [each["data"] for each in objects_in(text * 2, "default")] == [data, data]


@pytest.mark.parametrize("rest", ["data: *nowhere", "data: {a: &x 1, b: &x 2"])
def test_other_faults_are_still_reported(rest):
    with pytest.raises(BallastError, match="Invalid YAML"):
        objects_in(HEAD + rest, "default")
