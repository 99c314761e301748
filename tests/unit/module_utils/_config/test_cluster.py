import re

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.cluster import (
    api_of,
    drop_inexpressible,
    from_neutral,
    normalise,
    same_cluster_config,
    to_neutral,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.documents import dump_yaml, load_yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.meaning import same_value
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import (
    deletion_patch,
    leaf_paths,
    merge_patch,
)
from hypothesis import given
from hypothesis import strategies as st

names = st.sampled_from(["a", "b", "c-d"])
words = st.text(max_size=5) | st.integers() | st.booleans()
flags = st.dictionaries(names, words | st.none() | st.lists(words, min_size=1, max_size=3))
volumes = st.dictionaries(names, st.none() | st.fixed_dictionaries({"hostPath": names, "mountPath": names}))
variables = st.dictionaries(names, st.fixed_dictionaries({}, optional={"value": words | st.none()}))
components = st.fixed_dictionaries({}, optional={"extraArgs": flags, "extraVolumes": volumes, "extraEnvs": variables})
inputs = st.fixed_dictionaries(
    {},
    optional={
        "apiServer": components,
        "scheduler": components | st.none(),
        "etcd": st.fixed_dictionaries({"local": st.fixed_dictionaries({"extraArgs": flags})}),
        "dns": st.just({"type": "CoreDNS"}),
        "encryptionAlgorithm": st.just("RSA-4096"),
    },
)
configs = inputs.map(lambda given: merge_patch({}, normalise(given, "x")))
apis = st.sampled_from(["v1beta2", "v1beta3", "v1beta4"])


def with_flags(value):
    return {"apiServer": {"extraArgs": value}}


def api_flags(config):
    return config.get("apiServer", {}).get("extraArgs", {})


@given(inputs)
def test_normalising_is_idempotent_and_keeps_every_flag(user_input):
    once = normalise(user_input, "x")
    assert normalise(once, "x") == once
    assert once.keys() == user_input.keys()
    assert api_flags(once).keys() == api_flags(user_input).keys()


@given(configs, apis)
def test_what_a_version_can_express_survives_storage_and_pasting(config, api):
    neutral = drop_inexpressible(config, api)
    stored = load_yaml(dump_yaml(from_neutral(neutral, api)))
    assert api_of(stored) == api
    assert to_neutral(stored) == neutral == normalise(stored, "x")
    assert same_cluster_config(to_neutral(stored), neutral)


@given(configs, apis)
def test_nothing_is_dropped_silently(config, api):
    sections = [config.get("apiServer", {}), config.get("scheduler", {}), config.get("etcd", {}).get("local", {})]
    repeats = any(isinstance(value, list) for each in sections for value in each.get("extraArgs", {}).values())
    only_new = repeats or "encryptionAlgorithm" in config or any(each.get("extraEnvs") for each in sections)
    if (only_new and api != "v1beta4") or ("dns" in config and api != "v1beta2"):
        assert not same_value(drop_inexpressible(config, api), config)
        with pytest.raises(BallastError, match=api):
            from_neutral(config, api)
    else:
        assert same_cluster_config(to_neutral(from_neutral(config, api)), config)


@given(configs, words)
def test_a_new_flag_or_variable_is_always_a_change(config, value):
    for patch in (with_flags({"new": value}), {"scheduler": {"extraEnvs": [{"name": "NEW", "value": value}]}}):
        assert not same_cluster_config(config, merge_patch(config, normalise(patch, "x")))


@given(configs)
def test_deleting_every_leaf_leaves_nothing_that_kubeadm_would_act_on(config):
    base = {"etcd": {"external": {"endpoints": ["https://192.0.2.1:2379"]}}}
    emptied = merge_patch(merge_patch(base, config), deletion_patch(leaf_paths(config)))
    stored = from_neutral(emptied, "v1beta4")
    assert same_cluster_config(emptied, base)
    assert same_value(stored, from_neutral(base, "v1beta4"))
    assert stored["etcd"] == base["etcd"]


def test_flags_become_text_in_either_shape():
    given = {"--a": False, "b": 30, "c": "", "d": None}
    expected = with_flags({"a": "false", "b": "30", "c": "", "d": None})
    assert normalise(with_flags(given), "x") == expected
    assert normalise(with_flags([{"name": name, "value": value} for name, value in given.items()]), "x") == expected


@pytest.mark.parametrize(
    ("user_input", "complaint"),
    [
        (with_flags({"a": 1.30}), "x.apiServer.extraArgs.a is a decimal number"),
        (with_flags({"a": {"b": 1}}), "x.apiServer.extraArgs.a is a mapping"),
        (with_flags({"a": []}), "x.apiServer.extraArgs.a is a list"),
        (with_flags({"a=b": "c"}), "name and the value separately"),
        (with_flags({"a": ["b", None]}), "both repeated and deleted"),
        (with_flags(["--a=b"]), "x.apiServer.extraArgs[0] is text"),
        (with_flags([{"name": "a"}]), "x.apiServer.extraArgs.a has no value"),
        ({"apiServer": {"certSans": []}}, "Did you mean certSANs?"),
        ({"apiServer": {"certSANs": "a"}}, "x.apiServer.certSANs is text, but must be a list"),
        ({"scheduler": {"extraVolumes": [{"name": "a"}, {"name": "a"}]}}, "names a twice"),
        ({"featureGates": {"A": "true"}}, "x.featureGates.A is text"),
        ({"certificateValidityPeriod": "365d"}, "not a duration"),
        ({"kind": "InitConfiguration"}, "only a ClusterConfiguration"),
        ({True: 1}, "The key True of x"),
        ([], "x is a list"),
    ],
)
def test_bad_input_is_refused_with_its_path(user_input, complaint):
    with pytest.raises(BallastError, match=re.escape(complaint)):
        normalise(user_input, "x")


def test_spelled_out_defaults_and_order_are_no_change():
    stored = {
        "apiServer": {"certSANs": ["b", "a"], "timeoutForControlPlane": "4m0s"},
        "scheduler": {"extraVolumes": {"a": {"hostPath": "/a", "readOnly": False}}},
        "certificateValidityPeriod": "8760h0m0s",
        "dns": {"type": "CoreDNS"},
        "etcd": {"local": {"dataDir": "/var/lib/etcd"}},
        "kubernetesVersion": "v1.34.3",
    }
    given = {
        "apiServer": {"certSANs": ["a", "b"]},
        "scheduler": {"extraVolumes": {"a": {"hostPath": "/a"}}},
        "kubernetesVersion": "1.34.3",
    }
    assert same_cluster_config(stored, given)
    assert not same_cluster_config(stored, {**given, "featureGates": {"A": False}})


def test_an_unknown_api_version_is_refused():
    with pytest.raises(BallastError, match="v1beta1"):
        api_of({"apiVersion": "kubeadm.k8s.io/v1beta1"})
