import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.limits import require_modest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import KNOWN, Variables
from hypothesis import given
from hypothesis import strategies as st


def read(**given):
    variables = Variables({f"kubeadm_{name}": value for name, value in given.items()})

    def read_file(name, _where):
        return f"content of {name}".encode()

    cluster, host = (
        read_cluster_intent(variables, read_file),
        read_host_intent(variables, read_file, lambda name, _where: name),
    )
    variables.report_unknown_names()
    return cluster, host, "\n".join(variables.problems)


def test_layers_merge_in_name_order_with_the_plain_name_last():
    cluster, _, problems = read(
        cluster_configuration={"apiServer": {"extraArgs": {"gone": None, "v": 3}}},
        cluster_configuration__b={"apiServer": {"extraArgs": [{"name": "v", "value": "2"}], "certSANs": ["b"]}},
        cluster_configuration__a={"apiServer": {"extraArgs": {"--gone": True, "kept": False}, "certSANs": ["a"]}},
    )
    assert problems == ""
    assert cluster.cluster_configuration == {
        "apiServer": {"extraArgs": {"kept": "false", "v": "3"}, "certSANs": ["a", "b"]}
    }


def test_files_merge_by_dest_while_patches_append_and_taints_are_replaced():
    patch = {"target": "etcd", "patch": {}}
    _, host, _ = read(
        files__a=[{"dest": "/a", "content": "x", "mode": "0640"}, {"dest": "/b", "content": "x"}],
        files=[{"dest": "/a", "src": "other"}, {"dest": "/b", "content": None}],
        patches__a=[patch],
        patches=[patch],
        node_taints__a=["a:NoSchedule"],
        node_taints=[],
    )
    assert [(file.dest, file.mode, file.text) for file in host.files] == [("/a", 0o640, "content of other")]
    assert len(host.patches) == 2
    assert host.taints == []
    assert read()[1].taints is None


def test_survey_strings_mean_what_they_say():
    cluster, host, _ = read(version="v1.34.3", remove="W1, w2", drain_timeout="2", prepare_nodes="false", rejoin="")
    assert (str(cluster.version), cluster.remove, cluster.drain_timeout, host.prepare, cluster.rejoin) == (
        "1.34.3",
        ("w1", "w2"),
        2,
        False,
        (),
    )


def test_an_empty_variable_is_defined_and_a_layer_defines_it_too():
    assert "cluster_configuration" in read()[0].undefined
    assert "cluster_configuration" not in read(cluster_configuration={})[0].undefined
    assert "cluster_configuration" not in read(cluster_configuration__x={})[0].undefined


def test_a_private_key_is_secret_even_if_nobody_said_so():
    (file,) = read(
        files=[{"dest": "/key", "content": "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n"}]
    )[1].files
    assert (file.secret, file.text, file.mode) == (True, None, 0o600)


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"version": 1.30}, "Quote it"),
        ({"version": "1.34"}, "all three parts"),
        (
            {"version": "1.34.3", "cluster_configuration": {"kubernetesVersion": "v1.35.0"}},
            "only kubeadm_version changes the version",
        ),
        ({"cluster_configuration": {"apiServer": {"extraArgs": {"x": 0.5}}}}, "apiServer.extraArgs.x"),
        ({"cluster_configuration": {"apiserver": {}}}, "Did you mean apiServer?"),
        ({"cluster_configuraton": {}}, "Did you mean kubeadm_cluster_configuration?"),
        (
            {"kubelet_configuration": {"featureGates": {f"g{n}": True for n in range(70_000)}}},
            "too much for a ConfigMap",
        ),
        ({"prepare_nodes": "flase"}, "true or false"),
        ({"files": [{"dest": "/a", "content": "", "mode": 644}]}, "quoted octal"),
        ({"files": [{"dest": "/etc/kubernetes/manifests/etcd.yaml", "content": ""}]}, "do not write"),
        ({"kubelet_extra_args": {"x": "a b"}}, "systemd would not pass on"),
        ({"ignore_preflight_errors": ["all"]}, "Name each check"),
        ({"node_labels": {"a b": "c"}}, "Kubernetes would refuse"),
        ({"mirrors": {"registries": {"../x": ["http://mirror.example.org"]}}}, "does not name a registry"),
        ({"max_unavailable": 0}, "a number from 1"),
    ],
)
def test_a_mistake_is_named(given, problem):
    assert problem in read(**given)[2]


def test_runaway_aliases_are_refused_without_being_expanded():
    value = ["x"]
    for _ in range(12):
        value = [value] * 10
    with pytest.raises(BallastError, match="runaway YAML aliases"):
        require_modest(value, "kubeadm_files")


FIELDS = st.sampled_from(
    [
        "dest",
        "content",
        "src",
        "mode",
        "restart",
        "target",
        "type",
        "patch",
        "key",
        "effect",
        "registries",
        "binaries",
        "before_join",
        "x",
    ]
)
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "etcd", "/a", "json", "flags", "{", "providers", "http://a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("name", KNOWN)
@given(value=ANYTHING)
def test_any_value_is_taken_or_refused_by_name(name, value):
    problems = read(**{name.removeprefix("kubeadm_"): value})[2]
    assert problems == "" or name in problems


def test_a_kubelet_field_that_only_a_later_minor_could_have_is_left_to_kubeadm():
    assert read(version="1.38.0", kubelet_configuration={"warpFactor": 9})[2] == ""
    assert "warpFactor" in read(version="1.37.0", kubelet_configuration={"warpFactor": 9})[2]
    assert "maxPods" in read(version="1.38.0", kubelet_configuration={"maxPod": 9})[2]


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"chart": "cilium"}, "has no repo"),
        ({"chart": "a.tgz"}, "a.tgz, is not a chart's archive"),
        ({"chart": "oci://example.org/a", "version": 1.1}, "one exact version"),
        ({"chart": "a", "repo": "https://me:pw@example.org", "version": "1.0.0"}, "holds a login"),
        ({"chart": "a/b", "repo": "https://example.org", "version": "1.0.0"}, "bare name"),
        ({"chart": "--debug", "repo": "https://example.org", "version": "1.0.0"}, "bare name"),
        ({"chart": "oci://example.org/a", "version": "1.0.0", "name": "A b"}, "small letters"),
    ],
)
def test_a_chart_that_helm_would_misread_is_refused(entry, problem):
    assert problem in read(charts=[{"name": "a", **entry}])[2]


def test_names_of_keys_are_read_as_people_write_them():
    cluster, _, problems = read(
        keys__a={"ca": [2027, "initial"], "etcd_ca": ["x"]}, keys="{etcd_ca: null, encryption: 'a, b'}"
    )

    assert (cluster.keys, problems) == ({"ca": ("2027", "initial"), "encryption": ("a", "b")}, "")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"ca": []}, "has 0 names"),
        ({"ca": list("abcdefghi")}, "List from 1 to 8"),
        ({"ca": [2027.1]}, "Quote it"),
        ({"ca": ["a", "a"]}, "lists a name twice"),
        ({"encryption": ["c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"]}, "The collection makes the key itself"),
        ({"etcd-ca": ["a"]}, "etcd_ca"),
    ],
)
def test_what_cannot_name_a_key_is_refused_and_never_shown(given, message):
    problems = read(keys=given)[2]

    assert message in problems
    assert "c2VjcmV0" not in problems
