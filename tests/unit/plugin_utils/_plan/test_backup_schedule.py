"""kubeadm_backup_schedule, from the variable to the plan and the report."""

from dataclasses import replace

import pyrage
import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Schedule
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.backup_schedule import read_schedule
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import report
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status

from tests.unit.plugin_utils._plan import worlds as w

SECRET = pyrage.x25519.Identity.generate()
PUBLIC = str(SECRET.to_public())
SET = {"schedule": plain(Schedule()), "program": 1, "is_set": True, "age": 7260, "newest": "/a.tar.gz", "problem": ""}


def read(value):
    variables = Variables({"kubeadm_backup_schedule": value})
    return read_schedule(variables), "".join(variables.problems)


def test_it_is_read_as_people_write_it():
    given = {"on_calendar": " *-*-* 03:30 ", "dir": "/a/", "keep": "3", "age_recipients": f"{PUBLIC}\r\n"}
    assert read({**given, "copy_command": ["scp", {}, "b:"]}) == (
        Schedule("*-*-* 03:30", "/a", 3, [PUBLIC], ["scp", "{}", "b:"]),
        "",
    )
    assert read({}) == (None, "")


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"on_calendar": 210}, "Quote it"),
        ({"on_calendar": "daily\nExecStart=a"}, "as systemd does"),
        ({"dir": "backups"}, "full path"),
        ({"age_recipients": PUBLIC[:-1] + ("q" if PUBLIC[-1] != "q" else "p")}, "Give the public key"),
        ({"age_recipients": str(SECRET)}, "holds a secret key"),
        ({"copy_command": "scp {} b:"}, "a list"),
        ({"copy_command": ["true"]}, "where the archive's path goes"),
        ({"on_calender": "daily"}, "on_calendar"),
    ],
)
def test_mistakes_are_named(given, reason):
    problem = read(given)[1]
    assert reason in problem and str(SECRET) not in problem


def cluster(schedule, **facts):
    world = w.with_intent(w.cluster(control_planes=1), "w1", backup_schedule=schedule)
    return w.with_facts(w.with_intent(world, "cp1", backup_schedule=schedule), "cp1", **facts)


def test_the_timer_follows_the_inventory_on_control_plane_hosts():
    assert w.outline(plan(cluster(Schedule()), "cluster")) == ["cp1: schedule its backups"]
    assert w.outline(plan(cluster(Schedule(), backups=SET), "cluster")) == []
    assert w.outline(plan(cluster(Schedule(), backups={**SET, "is_set": False}), "cluster")) == [
        "cp1: schedule its backups"
    ]
    assert w.outline(plan(cluster(None, backups=SET), "cluster")) == ["cp1: end its scheduled backups"]


def test_the_plan_shows_what_changes_but_no_word_of_the_command():
    schedule = Schedule(keep=3, age_recipients=[PUBLIC], copy_command=["curl", "-ume:swordfish", "{}"])
    result = plan(cluster(schedule, backups=SET), "cluster")
    text = report.describe(result, "a", with_diff=True)
    assert "keep" in text and "copy_command" in text and "swordfish" not in text


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (cluster(Schedule(), calendar_error="no"), "its systemd cannot use"),
        (cluster(Schedule(dir="/var/lib/etcd/backups")), "a reset or a reboot may clear"),
        (
            w.with_intent(cluster(None, backups=SET), "cp1", undefined=frozenset({"backup_schedule"})),
            "is now undefined",
        ),
    ],
)
def test_refusals(world, reason):
    assert reason in w.refusal(plan(world, "cluster"))


@pytest.mark.parametrize(
    ("schedule", "remote"),
    [(Schedule(copy_command=["scp", "{}", "b:"]), ""), (Schedule(), "a file system of type nfs4")],
)
@pytest.mark.parametrize("is_set", [False, True])
def test_archives_that_leave_the_host_are_encrypted_or_allowed_to_be_plain(schedule, remote, is_set):
    def planned(schedule, backups, **intent):
        world = cluster(schedule, backup_dir_remote=remote, backups=backups)
        return plan(replace(world, intent=replace(world.intent, **intent)), "cluster")

    found = {**SET, "schedule": plain(schedule)} if is_set else {}
    assert "kubeadm_backup_plaintext" in w.refusal(planned(schedule, found, backup_passphrase="set"))
    assert [step.action.plaintext for step in planned(schedule, found, backup_plaintext=True).steps] == [True]
    assert [step.action.plaintext for step in planned(replace(schedule, age_recipients=[PUBLIC]), found).steps] == [
        False
    ]
    allowed = {**SET, "schedule": plain(schedule), "plaintext": True}
    assert w.outline(planned(schedule, allowed, backup_plaintext=True)) == []


def test_an_older_timer_is_replaced_only_where_its_archives_lack_something():
    def reasons(world, **facts):
        world = w.with_facts(
            w.with_intent(world, "cp1", backup_schedule=Schedule()), "cp1", **{"backups": SET, **facts}
        )
        result = plan(world, "cluster")
        assert not result.refusals
        return [step.reason for step in result.steps]

    external = w.cluster(stored={"etcd": {"external": {"endpoints": ["https://etcd.example.org:2379"]}}})
    pod = {"/etc/kubernetes/manifests/vip.yaml": {"pod": "vip", "is_kube_vip": False}}
    assert reasons(w.cluster(backup_plaintext=True)) == []
    assert reasons(w.with_etcd_hosts(w.cluster())) == [
        "its timer saves no etcd snapshot if ConfigMap ballast-state is lost"
    ]
    assert reasons(external) == ["its timer saves no etcd snapshot"]
    assert reasons(w.cluster(), other_manifests=pod) == ["its timer leaves other people's static pods out"]
    assert reasons(external, other_manifests=pod, backups={**SET, "program": 2}) == []
    assert "saves no etcd snapshot" in str(status.assess(w.with_facts(external, "cp1", backups=SET))["problems"])


def test_status_gives_the_age_of_the_last_good_one_and_a_failure_as_a_problem():
    found = status.assess(cluster(Schedule(), backups=SET))
    assert found["problems"] == [] and "cp1: 2 h 1 min ago, /a.tar.gz" in status.describe(found)
    assert "No room." in status.assess(cluster(Schedule(), backups={**SET, "problem": "No room."}))["problems"][0]
