import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.components import (
    kube_proxy_meaning,
    kubelet_meaning,
    normalise_kube_proxy,
    normalise_kubelet,
)


@pytest.mark.parametrize(
    ("meaning", "config"),
    [
        (kubelet_meaning, {"kind": "KubeletConfiguration", "maxPods": 110, "failSwapOn": True, "memorySwap": {}}),
        (kubelet_meaning, {"syncFrequency": "60s", "fileCheckFrequency": "0s", "logging": {"flushFrequency": 0}}),
        (kubelet_meaning, {"nodeStatusUpdateFrequency": "0s", "nodeStatusReportFrequency": "5m"}),
        (kube_proxy_meaning, {"conntrack": {"maxPerCore": None, "min": 131072}, "configSyncPeriod": "0s", "mode": ""}),
    ],
)
def test_defaults_and_placeholders_mean_nothing(meaning, config):
    assert meaning(config) == {}


@pytest.mark.parametrize(
    ("meaning", "config"),
    [
        (kubelet_meaning, {"failSwapOn": False}),
        (kubelet_meaning, {"healthzPort": 0}),
        (kubelet_meaning, {"resolvConf": ""}),
        (kubelet_meaning, {"cgroupDriver": "cgroupfs"}),
        (kubelet_meaning, {"nodeStatusUpdateFrequency": "10s"}),
        (kubelet_meaning, {"futureField": False}),
        (kube_proxy_meaning, {"conntrack": {"maxPerCore": 0}}),
        (kube_proxy_meaning, {"conntrack": {"tcpEstablishedTimeout": "0s"}}),
    ],
)
def test_a_value_that_the_component_honours_is_kept(meaning, config):
    assert meaning(config) != {}


def test_a_pasted_header_is_dropped_and_null_is_kept():
    pasted = {"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "maxPods": None}
    assert normalise_kubelet(pasted, "x") == {"maxPods": None}


@pytest.mark.parametrize(
    ("normalise", "user_input", "complaint"),
    [
        (normalise_kubelet, {"maxpods": 1}, "x.maxpods .* Did you mean maxPods"),
        (normalise_kubelet, {"failSwapOn": "false"}, "x.failSwapOn is text"),
        (normalise_kubelet, {"syncFrequency": 60}, "x.syncFrequency is not a duration"),
        (normalise_kubelet, {"kubeReserved": {"cpu": 1}}, "x.kubeReserved.cpu is an integer, but must be text"),
        (normalise_kubelet, {"systemReserved": {"memory": "1GB"}}, "x.systemReserved.memory is not a quantity"),
        (normalise_kubelet, {"clusterDNS": "10.96.0.10"}, "x.clusterDNS is text"),
        (normalise_kubelet, {"featureGates": {"A": "true"}}, "x.featureGates.A is text"),
        (normalise_kubelet, {"maxPods": 1.5}, "a whole number"),
        (normalise_kube_proxy, {"iptables": {"minsyncPeriod": "1s"}}, "Did you mean minSyncPeriod"),
        (normalise_kube_proxy, {"conntrak": {}}, "Did you mean conntrack"),
        (normalise_kube_proxy, {"conntrack": {"min": True}}, "x.conntrack.min is a boolean"),
    ],
)
def test_bad_input_is_refused_with_its_path(normalise, user_input, complaint):
    with pytest.raises(BallastError, match=complaint):
        normalise(user_input, "x")
