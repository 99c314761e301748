import tomllib
from copy import deepcopy

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import redact
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import (
    edit_pod,
    flag_words,
    json_patch,
    pod_tree,
    strategic_patch,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.comparison import differences
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.node_marks import Marks, converge
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.toml import dump_toml
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import quorum
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.etcd import Member
from hypothesis import given
from hypothesis import strategies as st

NAMES = st.sampled_from("abcde")
FLAGS = st.dictionaries(NAMES, st.sampled_from(["1", "2", "x=y", ""]))


def pod(words, **container):
    return {"spec": {"containers": [{"name": "etcd", "command": ["etcd", *words], **container}]}}


def apply(document, operations):
    document = deepcopy(document)
    for operation in operations:
        *parents, last = operation["path"].split("/")[1:]
        holder = document
        for part in parents:
            holder = holder[int(part) if isinstance(holder, list) else part]
        key = int(last) if isinstance(holder, list) and last != "-" else last
        if operation["op"] == "test":
            assert holder[key] == operation["value"]
        elif operation["op"] == "remove":
            del holder[key]
        elif key == "-":
            holder.append(operation["value"])
        else:
            holder[key] = operation["value"]
    return document


@given(FLAGS, st.randoms())
def test_the_order_of_flags_and_etcds_founding_flags_are_no_difference(flags, random):
    words = flag_words(flags)
    shuffled = random.sample([*words, "--initial-cluster-state=existing"], len(words) + 1)
    assert differences("etcd", pod_tree(pod(words), "etcd"), pod_tree(pod(shuffled), "etcd")) == {}


@given(FLAGS, FLAGS)
def test_every_real_difference_is_found(old, new):
    found = differences("etcd", pod_tree(pod(flag_words(old)), "etcd"), pod_tree(pod(flag_words(new)), "etcd"))
    assert {path[-1] for path in found} == {name for name in {*old, *new} if old.get(name) != new.get(name)}


@given(FLAGS, st.dictionaries(NAMES, st.none() | st.just("9")), st.dictionaries(NAMES, st.none() | st.just("9")))
def test_a_kept_edit_becomes_a_patch_that_never_replaces_the_command(flags, flag_edits, variable_edits):
    rendered = pod(flag_words(flags), env=[{"name": "a", "value": "1"}, {"name": "b", "value": "1"}])
    variables = {name: {"value": value} for name, value in variable_edits.items()}
    edited = edit_pod(rendered, "etcd", {"flags": flag_edits, "spec": {"containers": {"etcd": {"env": variables}}}})
    operations = json_patch(rendered, edited)
    patched = pod_tree(apply(rendered, operations), "etcd")
    assert patched["flags"] == {name: value for name, value in {**flags, **flag_edits}.items() if value is not None}
    assert differences("etcd", patched, pod_tree(edited, "etcd")) == {}
    assert not any(operation["path"].endswith("/command") for operation in operations)


def test_a_hand_edit_becomes_a_strategic_patch_that_names_list_entries_by_their_keys():
    rendered = pod([], env=[{"name": "a", "value": "1"}, {"name": "b", "value": "1"}], resources={"cpu": "1"})
    edited = pod([], env=[{"name": "c", "value": "2"}, {"name": "a", "value": "1"}])
    edited["spec"]["volumes"] = [{"name": "scratch", "emptyDir": {}}]
    variables = [{"name": "b", "$patch": "delete"}, {"name": "c", "value": "2"}]
    assert strategic_patch(pod_tree(rendered, "etcd"), pod_tree(edited, "etcd")) == {
        "spec": {
            "containers": [{"name": "etcd", "env": variables, "resources": None}],
            "volumes": [{"name": "scratch", "emptyDir": {}}],
        }
    }


TEXT = st.text(st.characters(codec="utf-8"), max_size=5)
TABLES = st.recursive(
    st.dictionaries(TEXT, TEXT | st.booleans() | st.integers(-9, 9) | st.lists(TEXT, max_size=2), max_size=3),
    lambda inner: st.dictionaries(TEXT, inner | st.lists(inner, max_size=2) | TEXT, max_size=3),
    max_leaves=5,
)


@given(TABLES)
def test_toml_reads_back_as_it_was_written(table):
    assert tomllib.loads(dump_toml(table)) == table


LABELS = st.dictionaries(NAMES, NAMES)
TAINTS = st.lists(NAMES, unique=True).map(lambda keys: [{"key": key, "effect": "NoSchedule"} for key in keys])
WANTED = st.fixed_dictionaries(
    {"labels": LABELS, "taints": TAINTS, "reserved": st.just(["reserved"]), "lift": st.booleans()}
)


@given(WANTED, WANTED)
def test_marks_converge_leave_other_peoples_alone_and_can_be_taken_back(first, second):
    taints = [{"key": "theirs", "effect": "NoExecute"}, {"key": "reserved", "effect": "NoSchedule"}]
    start = Marks({"theirs": "x"}, taints, {})
    marks = converge(converge(start, **first), **second)
    assert converge(marks, **second) == marks
    assert marks.labels == {"theirs": "x", **second["labels"]}
    keys = {"theirs", *([] if second["lift"] else ["reserved"]), *(taint["key"] for taint in second["taints"])}
    assert sorted(taint["key"] for taint in marks.taints) == sorted(keys)
    assert converge(marks, labels={}, taints=[], reserved=["reserved"], lift=False) == start


@given(st.lists(st.booleans(), min_size=1, max_size=7), st.data())
def test_a_removal_that_is_allowed_has_quorum_before_and_after(health, data):
    members = [Member(str(n), str(n), "", learner=False, healthy=healthy) for n, healthy in enumerate(health)]
    target = data.draw(st.integers(0, len(health) - 1))
    left = health[:target] + health[target + 1 :]
    has_quorum = 2 * sum(health) > len(health) and 2 * sum(left) > len(left)
    assert (not quorum.removal_blockers(members, str(target))) == (has_quorum and (all(left) or not health[target]))


@pytest.mark.parametrize(
    "secret",
    ["abcdef.0123456789abcdef", "0f" * 32, "-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----"],
)
def test_secrets_are_redacted_and_the_rest_stays(secret):
    assert redact(f"before {secret} after sha256:{'1' * 64}") == f"before [redacted] after sha256:{'1' * 64}"
