import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._config import kubelet_flags
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("path", "value", "flag", "agreeing", "differing"),
    [
        ("maxPods", 200, "max-pods", "200", "40"),
        ("clusterDNS", ["10.0.0.1", "10.0.0.2"], "cluster-dns", "10.0.0.1,10.0.0.2", "10.0.0.1"),
        ("syncFrequency", "1m", "sync-frequency", "60s", "2m"),
        ("authentication/anonymous/enabled", False, "anonymous-auth", "false", "true"),
        ("evictionHard/memory.available", "1Gi", "eviction-hard", "memory.available<1Gi", "nodefs.available<5%"),
        ("featureGates/A", True, "feature-gates", "B=false", "A=false"),
    ],
)
def test_a_flag_overrules_its_field_only_with_another_value(path, value, flag, agreeing, differing):
    fields = {tuple(path.split("/")): value}
    assert kubelet_flags.overruled(fields, {flag: agreeing, "v": "2"}) == {}
    assert kubelet_flags.overruled(fields, {flag: differing}) == dict.fromkeys(fields, flag)


@given(st.lists(st.integers(1, 3), min_size=1), st.integers(1, 3))
def test_the_last_of_a_repeated_flag_decides(given_values, wanted):
    running = {"max-pods": list(map(str, given_values))}
    assert kubelet_flags.is_in_effect("max-pods", str(wanted), running) == (given_values[-1] == wanted)
    assert bool(kubelet_flags.overruled({("maxPods",): wanted}, running)) == (given_values[-1] != wanted)


def test_configz_is_read_by_meaning():
    fields = {("maxPods",): 200, ("syncFrequency",): "120s", ("readOnlyPort",): 0}
    assert kubelet_flags.not_in_effect(fields, {"maxPods": 200, "syncFrequency": "2m0s"}) == []
    assert kubelet_flags.not_in_effect(fields, {"maxPods": 40, "syncFrequency": "2m0s"}) == [("maxPods",)]
