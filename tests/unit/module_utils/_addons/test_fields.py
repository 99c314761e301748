"""Sets of managed fields."""

from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.fields import union, without
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import flatten
from hypothesis import given, settings
from hypothesis import strategies as st

PATHS = st.sets(st.tuples(*[st.sampled_from("abc")] * 2), max_size=6)
WHOLE = {outer: dict.fromkeys("abc", 1) for outer in "abc"}


def as_fields(paths):
    return union({f"f:{outer}": {f"f:{inner}": {}}} for outer, inner in paths)


@settings(max_examples=50)
@given(PATHS, PATHS, PATHS)
def test_just_the_fields_go_that_only_the_earlier_owners_have(one, other, kept):
    rest = without(WHOLE, union([as_fields(one), as_fields(other)]), as_fields(kept))
    assert flatten(rest).keys() == flatten(WHOLE).keys() - ((one | other) - kept)


def test_a_lists_items_go_by_key_or_by_value():
    value = {"ports": [{"port": 1, "name": "a"}, {"port": 2, "name": "b"}], "finalizers": ["a", "b"]}
    ports = {f'k:{{"port":{port}}}': {".": {}, "f:name": {}, "f:port": {}} for port in (1, 2)}
    kept = {"f:ports": {'k:{"port":2}': {".": {}, "f:port": {}}}}
    gone = {"f:ports": ports, "f:finalizers": {'v:"a"': {}}}
    assert without(value, gone, kept) == {"ports": [{"port": 2}], "finalizers": ["b"]}
