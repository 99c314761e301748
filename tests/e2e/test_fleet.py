"""Single runs on two clusters of one node each. Production comes first in the play, and last in the order."""

import re

import pytest

from tests.e2e.harness import PASSPHRASE, flag

pytestmark = pytest.mark.full
HOSTS = {"staging": "cp2", "prod": "cp1"}
KUBECTL = "kubectl --kubeconfig=/etc/kubernetes/admin.conf"


def last_lines(outcome):
    return re.findall(r"^Cluster (staging|prod): (\w+)", outcome.output.rpartition(": Sum up]")[2], re.MULTILINE)[:2]


def both(word):
    return [(name, word) for name in HOSTS]


@pytest.fixture(scope="module")
def fleet(lab, tmp_path_factory):
    kubeconfigs = tmp_path_factory.mktemp("kubeconfigs")
    lab.up(control_planes=2, workers=0, cluster_order=list(HOSTS))
    lab.set(kubeconfig_dest=f"{kubeconfigs}/{{{{ kubeadm_cluster }}}}.conf")
    for name, host in HOSTS.items():
        lab.set(host, cluster=name)
    built = lab.converge()
    assert last_lines(built) == both("changed"), built.output
    assert built.output.index("[staging] Summary") < built.output.index("[prod] Plan")
    assert len({(kubeconfigs / f"{name}.conf").read_text() for name in HOSTS}) == 2
    return lab


def test_one_run_builds_both(fleet):
    for host in HOSTS.values():
        assert fleet.ssh(host, f"{KUBECTL} get nodes --output=name") == f"node/{host}"


def test_one_approval_changes_both_and_then_finds_nothing_to_do(fleet):
    fleet.set(cluster_configuration=flag("scheduler", v="3"))
    planned = fleet.check().succeeded()
    assert last_lines(planned) == both("planned")
    approval = re.search(r"kubeadm_expect_plan=(\S+)", planned.output)[1]

    assert last_lines(fleet.converge(expect_plan=approval)) == both("changed")

    assert all("--v=3" in fleet.command_line(host, "kube-scheduler") for host in HOSTS.values())
    again = fleet.converge(expect_plan=approval)
    assert (last_lines(again), again.changed) == (both("unchanged"), 0)


def test_a_bad_change_stops_in_the_first_and_never_reaches_the_second(fleet):
    def seen_by_prod():
        sudos = fleet.ssh("cp1", "journalctl --output=cat --identifier=sudo | wc -l")
        files = fleet.ssh("cp1", "find /etc/kubernetes /var/lib/ballast /run/ballast -printf '%p %T@\\n'; true")
        return sudos, files, fleet.pids(["cp1"])

    before = seen_by_prod()

    outcome = fleet.play(cluster_configuration=flag("scheduler", v="3", no_such_flag="1"))

    outcome.failed("The change was undone", "Cluster prod: skipped, since staging has stopped")
    assert "[prod]" not in outcome.output and seen_by_prod() == before
    assert "no-such-flag" not in fleet.command_line("cp2", "kube-scheduler")


def test_single_runs_back_up_and_report_on_both(fleet, tmp_path):
    saved = fleet.play("backup", backup_dir=str(tmp_path), backup_passphrase=PASSPHRASE, backup_keep=1).succeeded()
    assert last_lines(saved) == both("saved")
    assert sorted(path.name.partition("-")[0] for path in tmp_path.iterdir()) == sorted(HOSTS)
    holder = "get lease kubeadm-config-lock --namespace=kube-system --output=jsonpath={.spec.holderIdentity}"
    assert not any(fleet.ssh(host, f"{KUBECTL} {holder}") for host in HOSTS.values())

    status = fleet.play("status", metrics_dest=str(tmp_path / "kubeadm.prom")).succeeded()
    status.says(*(f"Cluster {name}: 1.34.3, 1 host, no problems" for name in HOSTS))
    assert all(f'kubeadm_api_up{{cluster="{name}"}} 1' in (tmp_path / "kubeadm.prom").read_text() for name in HOSTS)
    fleet.play("diagnose", diagnose_dir=str(tmp_path)).succeeded()
    assert sorted(path.name.split("-")[1] for path in tmp_path.glob("diagnose-*")) == sorted(HOSTS)
    assert last_lines(fleet.play("history").succeeded()) == [("staging", "3"), ("prod", "2")]
