"""What a host takes out of its logs before it hands them on."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import logs

PREFIX = "2027-01-01T00:00:00+00:00 w1 kubelet[7]: "


def test_the_end_of_a_log_has_whole_lines_and_none_of_a_containers_output():
    log = f"first\n{'x' * 9000}\n{PREFIX}Probe failed output=<\n{PREFIX}\tpassword\n  usage\nlast\n"
    assert logs.end_of(log, 1000) == f"first\n[a line of 9000 characters]\n{PREFIX}Probe failed output=<\nlast\n"
    assert logs.end_of(log, 30) == "last\n"


@pytest.mark.parametrize(
    ("private", "other", "secret"),
    [
        ("swordfish\r\n", "", "swordfish"),
        ("licence: 'two words'", "", "two words"),
        ('31ada4fd,robot,1,"system:masters"', "", "31ada4fd"),
        ("c3dvcmRmaXNoZQ==", "", "c3dvcmRmaXNoZQ"),
        ("HTTPS_PROXY=http://me:sword%21fish@192.0.2.1:3128", "", "sword!fish"),
        ('{"db": {"phrase": "swordfish"}}', "", "swordfish"),
        ("", "[host.a.header]\n  authorization = ['Basic c3dvcmRmaXNo']", "c3dvcmRmaXNo"),
        ("", '{"auths":{"a":{"auth":"c3dvcmRmaXNo"}}}', "c3dvcmRmaXNo"),
        ("", "users:\n- user:\n    token: swordfish", "swordfish"),
        ("", "  password = 'hunter'", "hunter"),
    ],
)
def test_what_the_hosts_own_files_hold_is_hidden(private, other, secret):
    assert secret not in logs.hide(f"it said {secret}.", logs.secrets_in([private], [other]))


def test_the_usual_environment_hides_nothing():
    private = ['KUBELET_KUBEADM_ARGS="--node-ip=192.0.2.1"', "NO_PROXY=cluster.local", "# kubelet's settings", "A=1"]
    private += ["kind: EncryptionConfiguration\nfile: /etc/kubernetes/a.yml\nresources:\n"]
    assert logs.secrets_in(private, ["server: https://registry.example.org\nenable_token = true"]) == set()
