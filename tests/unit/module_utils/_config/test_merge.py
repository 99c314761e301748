from copy import deepcopy

from ansible_collections.ballast.kubeadm.plugins.module_utils._config.documents import dump_yaml, load_yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.meaning import canonical, same_value
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import (
    deletion_patch,
    leaf_paths,
    merge_patch,
)
from hypothesis import given
from hypothesis import strategies as st

keys = st.sampled_from("abcd")
leaves = st.booleans() | st.integers() | st.text() | st.lists(st.integers(), max_size=2)


def trees(values):
    return st.dictionaries(keys, st.recursive(values, lambda inner: st.dictionaries(keys, inner), max_leaves=8))


documents, patches = trees(leaves), trees(leaves | st.none())


def flat(tree, above=()):
    """Each value by its path, nulls too."""
    found = {}
    for key, value in tree.items():
        found |= flat(value, (*above, key)) if isinstance(value, dict) else {(*above, key): value}
    return found


@given(documents, patches)
def test_a_patch_is_idempotent_sets_its_leaves_and_mutates_nothing(base, patch):
    originals = deepcopy((base, patch))
    merged = merge_patch(base, patch)
    assert (base, patch) == originals
    assert merge_patch(merged, patch) == merged
    assert {path: flat(merged).get(path) for path in flat(patch)} == flat(patch)
    assert set(leaf_paths(patch)) == {path for path, value in flat(patch).items() if value is not None}
    assert all(merged[key] == base[key] for key in base.keys() - patch.keys())


@given(documents, st.data())
def test_deleting_some_leaves_keeps_exactly_the_others(document, data):
    doomed = [path for path in flat(document) if data.draw(st.booleans())]
    kept = {path: value for path, value in flat(document).items() if path not in doomed}
    assert flat(merge_patch(document, deletion_patch(doomed))) == kept


def test_deleting_a_parent_wins_over_its_children():
    assert deletion_patch([("a",), ("a", "b")]) == deletion_patch([("a", "b"), ("a",)]) == {"a": None}


@given(patches)
def test_order_and_empty_containers_mean_nothing(document):
    assert canonical(canonical(document)) == canonical(document)
    assert same_value(document, {"x": {"y": []}, "z": None, **dict(reversed(document.items()))})
    assert not same_value(document, {"x": {"y": [0]}, **document})


@given(st.integers(0, 10**7))
def test_durations_are_compared_by_length(seconds):
    spelled = f"{seconds // 3600}h{seconds // 60 % 60}m{seconds % 60}s"
    assert same_value(spelled, f"{seconds * 1000}ms")
    assert not same_value(spelled, f"{seconds + 1}s")


def test_what_only_looks_alike_differs():
    for a, b in [(True, 1), ("1", 1), ({"a": ""}, {}), ({"a": 0}, {}), ({"a": False}, {}), ([1, 2], [2, 1])]:
        assert not same_value(a, b)


@given(patches | st.text("0123456789:._-+eExoyn=~"))
def test_yaml_survives_a_round_trip(document):
    assert load_yaml(dump_yaml(document)) == document
