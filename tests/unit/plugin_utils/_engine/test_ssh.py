"""What is added to Ansible's SSH connection."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import ssh


class Connection:
    def __init__(self, **options):
        self.options = {"control_path_dir": "~/.ansible/cp", **options}
        self.get_option, self.set_option = self.options.get, self.options.__setitem__


def test_keep_alives_are_added_on_shared_connections_of_our_own():
    connection = Connection(ssh_common_args="-J bastion")
    ssh.keep_alive(connection)
    assert connection.options == {
        "ssh_common_args": "-J bastion -o ServerAliveInterval=5 -o ServerAliveCountMax=4",
        "control_path_dir": "~/.ansible/cp/ballast",
    }


@pytest.mark.parametrize("option", ["ssh_args", "ssh_common_args", "ssh_extra_args"])
def test_the_users_own_keep_alives_stay(option):
    connection = Connection(**{option: "-oserveraliveinterval=60"})
    before = dict(connection.options)
    ssh.keep_alive(connection)
    assert connection.options == before


def test_only_what_ssh_itself_complains_of_is_kept():
    error = "Failed via ssh: a banner\nof\ndebug1: noise\ntwo lines\r\nssh: connect to host a: No route to host\r\n"
    assert ssh.in_short(error) == "Failed via ssh: two lines ssh: connect to host a: No route to host"
