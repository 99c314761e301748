"""The engine under a real ansible-playbook, on local connections.

A copy of the collection gets one more operation and one more action, as a contributor would add them. The run sees no
process and no node's folder of this machine, and each host has a /run of its own.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.planning import cost
from tests.variants import slow_after

CHECKOUT = Path(__file__).resolve().parents[2]
DRILL = Path(__file__).with_name("drill")
WORKERS = ("w1", "w2", "w3", "w4")
EVERYONE = {"kube_control_plane": ["cp1"], "kube_node": WORKERS}
PYTHON = """#!/bin/sh
mkdir -p {run} && exec unshare --mount sh -c 'mount --bind {run} /run && exec "$@"' - {python} "$@"
"""
BESIDE = """from dataclasses import replace
from .._plan.operation import InFleet
from . import drill
OPERATION = replace(drill.OPERATION, in_fleet=InFleet.SIDE_BY_SIDE)
"""
PRIVATE = 'for each in /etc/kubernetes /var/lib/ballast; do [ ! -d $each ] || mount -t tmpfs tmpfs $each; done; "$@"'


@pytest.fixture(scope="module")
def collections(tmp_path_factory):
    root = tmp_path_factory.mktemp("collections")
    copy = root / "ansible_collections/ballast/kubeadm"
    for name in ("meta", "plugins", "roles"):
        shutil.copytree(CHECKOUT / name, copy / name)
    shutil.copy(DRILL / "operation.py", copy / "plugins/plugin_utils/_operations/drill.py")
    (copy / "plugins/plugin_utils/_operations/drill_beside.py").write_text(BESIDE)
    shutil.copy(DRILL / "action.py", copy / "plugins/module_utils/_actions/drill.py")
    running = copy / "plugins/module_utils/_actions/running.py"
    # In place of the others, which every play would spend seconds on packing.
    running.write_text(re.sub(r"from \. import \(.*?\)", "from . import drill", running.read_text(), flags=re.DOTALL))
    return root


class Played:
    def __init__(self, done, folder):
        self.status, self.output = done.returncode, done.stdout
        self.log = (folder / "log").read_text().splitlines()
        self.tasks = re.findall(r"^TASK \[(?:.* : )?(.*)\]", self.output, re.MULTILINE)
        self.noise = tuple(
            len(re.findall(f"^{word}: ", self.output, re.MULTILINE)) for word in ("included", "skipping")
        )
        stats = self.output.partition("RUN: ")[2]
        self.stats = json.JSONDecoder().raw_decode(stats)[0] if stats else {}


@pytest.fixture
def play(tmp_path, collections):
    def play(stages, *options, after=(), keywords=None, groups=None, clusters=None, **variables):
        def host(name):
            python = tmp_path / f"python-{name}"
            python.write_text(PYTHON.format(run=tmp_path / f"run-{name}", python=sys.executable))
            python.chmod(0o755)
            return {"ansible_python_interpreter": str(python)}

        # Reading a host takes a second.
        groups = groups or {**EVERYONE, "kube_node": [name for name in WORKERS if f'"{name}"' in json.dumps(stages)]}
        inventory = {group: {"hosts": {name: host(name) for name in names}} for group, names in groups.items()}
        for name, hosts in (clusters or {}).items():
            inventory[name] = {"hosts": dict.fromkeys(hosts), "vars": {"kubeadm_cluster": name}}
        role = {"role": "ballast.kubeadm.converge", "converge_operation": "drill"}
        playbook = [{"hosts": "all", "gather_facts": False, "vars": variables, "roles": [role], "post_tasks": after}]
        playbook[0].update(keywords or {})
        for name, data in {"hosts.json": inventory, "play.yml": playbook, "drill.json": stages}.items():
            (tmp_path / name).write_text(json.dumps(data))
        (tmp_path / "log").touch()
        settings = {
            "ANSIBLE_COLLECTIONS_PATH": str(collections),
            "ANSIBLE_REMOTE_TMP": str(tmp_path / "remote"),
            "ANSIBLE_SHOW_CUSTOM_STATS": "1",
            "DRILL": str(tmp_path / "drill.json"),
        }
        command = [Path(sys.executable).with_name("ansible-playbook"), "-i", "hosts.json", "-c", "local", "play.yml"]
        done = subprocess.run(
            ["unshare", "--mount", "--pid", "--fork", "--mount-proc", "sh", "-c", PRIVATE, "-", *command, *options],
            cwd=tmp_path,
            env={**os.environ, **settings},
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert "Traceback" not in done.stdout, done.stdout
        return Played(done, tmp_path)

    return play


def note(name, **fields):
    return {"name": name, **fields}


def most_at_once(log):
    running = [sum(1 if line.startswith("start") else -1 for line in log[: end + 1]) for end in range(len(log))]
    return max(running)


def show(*names):
    return [{"ansible.builtin.debug": {"msg": " ".join(f"<{{{{ {name} }}}}>" for name in names)}, "run_once": True}]


def test_a_stage_is_one_task_in_which_a_slow_node_holds_back_no_other(play):
    lanes = {name: [note(f"{name} a"), note(f"{name} b", on="cp1")] for name in WORKERS}
    lanes["w1"][0].update(awaits="start w4 a", text="{{ 6 * 7 }}")
    played = play([{"width": 2, "lanes": lanes}], after=show("kubeadm_outcome", "kubeadm_plan.steps | length"))
    assert played.status == 0, played.output
    assert played.log.index("end w3 b") < played.log.index("end w1 a {{ 6 * 7 }}")
    assert most_at_once(played.log) == 2
    assert len([title for title in played.tasks if title.startswith("Note")]) == 1
    assert cost(["steps"], 5)[0] == len(played.tasks) - 1, "the benchmark counts what runs, less the post_task"
    assert "Step 3/8 w2: note w2 a" in played.output
    assert re.search(r"changed: \[w2 -> cp1\] => \(item=note w2 b; step 4/8 on cp1, \d+ s\)", played.output)
    assert "Summary: 8 of 8 steps done" in played.output and "<changed> <8>" in played.output
    assert played.stats["kubeadm_outcome"] == "changed"


@pytest.mark.slow
def test_with_no_control_plane_there_is_no_lock_and_an_action_without_fields_makes_no_secret_of_braces(play):
    after = [{"debug": {"msg": "Set it to {}"}}]
    played = play([{"lanes": {"w1": [note("a"), {"bare": True}]}}], groups={"kube_node": ["w1"]}, after=after)
    assert (played.status, played.log) == (0, ["start a", "end a"]), played.output
    assert "Summary: 2 of 2" in played.output and "Set it to {}" in played.output


@pytest.mark.slow
def test_nodes_that_go_singly_keep_the_plans_order_whatever_the_plays(play):
    order = ["w3", "w4", "cp1", "w1"]
    played = play([{"lanes": {name: [note(name)]}} for name in order], "--limit=cp1,w1,w3")
    assert played.log == [f"{moment} {name}" for name in order for moment in ("start", "end")], played.output


def test_after_a_failure_a_begun_lane_ends_no_other_begins_and_leftovers_go(play):
    lanes = {
        "w1": [note("a", leaves="first"), note("b", fails=True, awaits="start c"), note("never", clears="first")],
        "w2": [note("c", leaves="second", seconds=3), note("d", clears="second")],
        "w3": [note("never either")],
    }
    played = play([{"width": 2, "lanes": lanes}, {"lanes": {"cp1": [note("nor this")]}}])
    assert played.status != 0
    assert sorted(line[4:] for line in played.log if line.startswith("end")) == ["a", "c", "d", "undo first"]
    assert "w1 could not note b: It went wrong." in played.output
    summary = played.output.partition("Summary: ")[2]
    assert (
        "3 of 7 steps" in summary and "Undone on w1: note b" in summary and "Pending on cp1: note nor this" in summary
    )
    assert played.stats["kubeadm_outcome"] == "stopped"


def test_hooks_run_on_their_host_between_the_steps_of_each_batch(play, tmp_path):
    line = "echo hook {{ inventory_hostname }} {{ ballast_node }} {{ ballast_restarts | join }} >> log"
    (tmp_path / "hook.yml").write_text(json.dumps([{"ansible.builtin.shell": line}]))
    lanes = {name: [{"hook": "before_change"}, note(name)] for name in ("w1", "w2", "w3")}
    played = play([{"width": 2, "lanes": lanes}], kubeadm_hooks={"before_change": ["hook.yml"]})
    assert played.status == 0, played.output
    assert sorted(played.log[:2]) == ["hook w1 w1 kubelet", "hook w2 w2 kubelet"]
    assert played.log[6:] == ["hook w3 w3 kubelet", "start w3", "end w3"]


BROKEN_HOOKS = {
    "a module": [{"ansible.builtin.shel": "true"}],
    "an included file": [{"block": [{"ansible.builtin.include_tasks": "inner.yml"}]}],
    "a role": [{"ansible.builtin.include_role": {"name": "mine"}}],
}


def put(folder, name, tasks):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(tasks))


@pytest.mark.parametrize("place", slow_after(1, BROKEN_HOOKS))
def test_a_misspelling_in_a_hook_is_refused_before_any_step(play, tmp_path, place):
    put(tmp_path, "hooks/hook.yml", BROKEN_HOOKS[place])
    for name in ("hooks/inner.yml", "roles/mine/tasks/main.yml"):
        put(tmp_path, name, BROKEN_HOOKS["a module"])
    stages = [{"lanes": {"w1": [note("a"), {"hook": "before_change"}]}}]
    played = play(stages, kubeadm_hooks={"before_change": ["hooks/hook.yml"]})
    assert (played.log, played.stats["kubeadm_outcome"]) == ([], "refused"), played.output
    assert "hook.yml cannot be loaded" in played.output and "ansible.builtin.shel" in played.output


@pytest.mark.slow
def test_the_digest_covers_what_a_hook_includes(play, tmp_path):
    def digest(**files):
        for name, word in files.items():
            put(
                tmp_path,
                {"inner": "hooks/inner.yml", "role": "roles/mine/tasks/main.yml", "copied": "hooks/files/a/b"}[name],
                [{"debug": {"msg": word}}],
            )
        played = play(
            [{"lanes": {"w1": [{"hook": "after_join"}]}}], "--check", kubeadm_hooks={"after_join": "hooks/hook.yml"}
        )
        assert played.status == 0 and "hook.yml (content " in played.output, played.output
        return played.stats["kubeadm_plan"]["digest"]

    tasks = [{"import_tasks": "inner.yml"}, {"import_role": {"name": "mine"}, "when": "true"}]
    tasks += [{"include_role": {"name": "mine", "tasks_from": "{{ item }}"}, "loop": ["main"]}]
    put(tmp_path, "hooks/hook.yml", [*tasks, {"copy": {"src": "a/", "dest": str(tmp_path / "copy")}}])
    assert len({digest(inner="a", role="a", copied="a"), digest(inner="b"), digest(role="b"), digest(copied="b")}) == 4


def test_each_later_round_is_observed_and_planned_again(play):
    stages = [
        {"lanes": {"w1": [note("a")]}},
        "again",
        {"lanes": {"w1": [note("b")]}},
        "again",
        {"lanes": {"w2": [note("c")]}},
    ]
    played = play(stages)
    assert played.status == 0, played.output
    assert [line for line in played.log if line.startswith("end")] == ["end a", "end b", "end c"]
    assert played.tasks.count("Read the hosts") == 3
    assert "Step 3/3 w2: note c" in played.output and "Summary: 3 of 3" in played.output
    assert "already in use" not in played.output
    assert (played.stats["kubeadm_outcome"], len(played.stats["kubeadm_plan"]["steps"])) == ("changed", 3)


def test_a_pause_lets_begun_lanes_end_cleans_up_and_runs_no_later_hook_or_round(play, tmp_path):
    put(tmp_path, "hook.yml", [{"ansible.builtin.shell": "echo hook {{ ballast_node }} >> log"}])
    lanes = {name: [{"hook": "before_change"}, note(name, leaves=name)] for name in ("w1", "w2", "w3")}
    stages = [{"width": 2, "lanes": lanes}, "again", each_of(["w4"], "never")]
    hooks = {"before_change": "hook.yml"}
    played = play(stages, after=show("kubeadm_outcome"), kubeadm_hooks=hooks, kubeadm_max_nodes=1)
    assert played.status == 0 and "<paused>" in played.output, played.output
    node = played.log[0].split()[1]
    assert played.log == [f"{words} {node}" for words in ("hook", "start", "end", "start undo", "end undo")]
    assert "Paused, since kubeadm_max_nodes is 1" in played.output
    assert json.loads((tmp_path / "run-cp1/ballast/claim.json").read_text())["holder"] == ""


@pytest.mark.slow
def test_the_pause_operation_stops_the_run_that_holds_the_lock(play, tmp_path):
    role = {"role": "ballast.kubeadm.converge", "converge_operation": "pause"}
    put(tmp_path, "pause.yml", [{"hosts": "cp1", "gather_facts": False, "roles": [role]}])
    command = f"{Path(sys.executable).with_name('ansible-playbook')} -i hosts.json -c local pause.yml > pause.log 2>&1"
    put(tmp_path, "hook.yml", [{"ansible.builtin.shell": command}])
    stages = [{"lanes": {"w1": [{"hook": "before_change"}, note("a")]}}, each_of(["w2"], "never")]
    played = play(stages, kubeadm_hooks={"before_change": "hook.yml"})
    said = (tmp_path / "pause.log").read_text()
    assert (played.status, played.log) == (0, ["start a", "end a"]), played.output + said
    assert played.stats["kubeadm_outcome"] == "paused" and "asked for that" in played.output
    assert "pauses as soon as that is safe" in said


@pytest.mark.slow
def test_a_paused_run_with_an_approval_plans_the_rest_before_it_ends(play, tmp_path):
    stages = [each_of(["w1"], "a"), each_of(["w2"], "b")]
    plan, apply = (f"--extra-vars=@{CHECKOUT}/examples/ci/ci/{name}.yml" for name in ("plan", "apply"))
    digest = play(stages, "--check", plan).stats["kubeadm_plan"]["digest"]
    assert digest in (tmp_path / "review/plan.md").read_text()
    played = play(stages, apply, kubeadm_max_nodes=1)
    assert (played.status, played.stats["kubeadm_outcome"]) == (0, "paused"), played.output
    assert played.tasks.count("Read the hosts") == 2 and played.log == ["start a w1", "end a w1"]
    assert "The approval does not cover the rest of the plan. The API does not" in " ".join(played.output.split())


def fleet(play, stages, *options, **more):
    """Each cluster is one host of its name. The play has them in another order than the run."""
    names = list(stages)
    groups, clusters = {"kube_control_plane": [f"{name}1" for name in reversed(names)]}, {n: [f"{n}1"] for n in names}
    played = play(stages, *options, groups=groups, clusters=clusters, kubeadm_cluster_order=names, **more)
    return played, {each["name"]: each["outcome"] for each in played.stats.get("kubeadm_fleet", [])}


def test_clusters_go_in_turn_with_their_own_hooks_until_one_fails(play, tmp_path):
    put(tmp_path, "hook.yml", [{"ansible.builtin.raw": "echo hook {{ kubeadm_cluster }} >> log", "run_once": True}])
    stages = {
        "a": [{"lanes": {"a1": [{"hook": "before_change"}, note("a")]}}],
        "b": [{"lanes": {"b1": [note("b", fails=True)]}}],
        "c": [each_of(["c1"], "never")],
    }
    played, outcomes = fleet(play, stages, kubeadm_hooks={"before_change": "hook.yml"})
    assert played.status != 0 and played.log == ["hook a", "start a", "end a", "start b"], played.output
    assert outcomes == {"a": "changed", "b": "stopped", "c": "skipped"}
    assert "Cluster c: skipped, since b has stopped" in played.output and not (tmp_path / "run-c1").exists()
    assert re.findall(r"^(\w+) .* failed=1", played.output, re.MULTILINE) == ["b1"]
    assert json.loads((tmp_path / "run-b1/ballast/claim.json").read_text())["holder"] == ""


def test_clusters_side_by_side_are_at_work_at_once_and_one_that_fails_stops_no_other(play, tmp_path):
    stages = {
        "a": [{"lanes": {"a1": [note("a", fails=True, awaits="start b", leaves="it")]}}],
        "b": [{"lanes": {"b1": [note("b", awaits="start a")]}}],
    }
    role = {"role": "ballast.kubeadm.converge", "converge_operation": "drill_beside"}
    played, outcomes = fleet(play, stages, keywords={"roles": [role]})
    assert played.status != 0 and outcomes == {"a": "stopped", "b": "changed"}, played.output
    assert sorted(line for line in played.log if line.startswith("end")) == ["end b", "end undo it"]
    assert "Cluster a: stopped. a1 could not note a" in played.output
    assert re.findall(r"^(\w+) .* failed=1", played.output, re.MULTILINE) == ["a1"]
    assert {json.loads(path.read_text())["holder"] for path in tmp_path.glob("run-*/ballast/claim.json")} == {""}


def test_a_refusal_is_the_failures_own_message(play):
    played = play([{"refuse": "This is the reason."}])
    assert played.status != 0
    failure = json.loads(re.search(r"^fatal: .* => (.*)", played.output, re.MULTILINE)[1])
    assert failure["msg"] == "Refused, and nothing was changed:\n- This is the reason."
    # Ansible prints a failure as text and as JSON.
    assert played.output.partition("CUSTOM STATS")[0].count("This is the reason.") == 2
    assert re.search(r"the reason(\S*)", played.output)[1] == ".", "the first can be pasted"
    assert (played.stats["kubeadm_outcome"], played.stats["kubeadm_plan"]["refusals"]) == (
        "refused",
        ["This is the reason."],
    )


def test_the_plan_says_when_forks_are_too_few_and_check_mode_runs_no_step(play):
    played = play([{"width": 4, "lanes": {name: [note(name)] for name in WORKERS}}], "--check", "--forks=2")
    assert "lets 4 nodes go at a time, but Ansible has 2 forks" in played.output
    assert (played.log, played.stats["kubeadm_outcome"]) == ([], "planned")


def each_of(names, word):
    return {"width": len(names), "lanes": {name: [note(f"{word} {name}")] for name in names}}


@pytest.mark.parametrize(
    ("stages", "included", "skipping"),
    [
        ([], 1, 0),
        pytest.param([each_of(["w4"], "a")], 4, 1, marks=pytest.mark.slow),
        (
            [each_of(["w4"], "a"), each_of(["w2", "w3"], "b"), each_of(["cp1"], "c"), each_of(WORKERS, "d")],
            6,
            3,
        ),
        pytest.param([each_of(["cp1"], "a"), "again", each_of(["w1"], "b")], 6, 1, marks=pytest.mark.slow),
    ],
    ids=["nothing to do", "one step", "four stages", "two rounds"],
)
def test_only_the_first_host_ever_skips_and_the_stages_keep_their_order(play, stages, included, skipping):
    knows = {"ansible.builtin.assert": {"that": "kubeadm_outcome == 'unchanged'", "quiet": True}}
    played = play(stages, after=[] if stages else [knows], groups=EVERYONE)
    assert played.status == 0, played.output
    assert played.noise == (included, skipping), played.output
    words = [line.split()[1] for line in played.log]
    assert words == sorted(words) and len(words) == 2 * sum(len(each["lanes"]) for each in stages if each != "again")
    assert "Go on" not in played.tasks
    if not stages:
        assert "Nothing to do" in played.output
        assert re.search(r"^included: \S+/conclude.yml for cp1$", played.output, re.MULTILINE), (
            "the others need no fork"
        )
        ours = re.sub(r"TASK \[ansible.builtin.assert.*(?=PLAY RECAP)", "", played.output, flags=re.DOTALL)
        assert len([line for line in ours.partition("CUSTOM STATS")[0].splitlines() if line.strip()]) <= 30


@pytest.mark.slow
def test_the_stages_keep_their_order_when_the_plays_first_host_does_not_run_the_role(play):
    role = {"ansible.builtin.include_role": {"name": "ballast.kubeadm.converge"}, "when": "inventory_hostname != 'a'"}
    keywords = {"roles": [], "order": "sorted", "tasks": [{**role, "vars": {"converge_operation": "drill"}}]}
    stages = [{"lanes": {name: [note(word)]}} for word, name in zip("abcd", ("w2", "cp1", "w1", "cp1"), strict=True)]

    played = play(stages, "-i", "a,", keywords=keywords)

    assert played.status == 0, played.output
    assert [line.split()[1] for line in played.log[::2]] == list("abcd")


KEYWORDS = """from ansible.plugins.action import ActionBase
class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        self._display.display(f"<{self._task.throttle} {self._task.become} {self._task.any_errors_fatal}>")
        return {}
"""


@pytest.mark.slow
def test_tasks_keep_the_plays_throttle_and_the_roles_keywords_in_every_round(play, tmp_path):
    (tmp_path / "action_plugins").mkdir()
    (tmp_path / "action_plugins/show_keywords.py").write_text(KEYWORDS)
    put(tmp_path, "hook.yml", [{"ansible.legacy.show_keywords": {}}])
    first, second = ({"lanes": {name: [{"hook": "before_change"}, note(name)]}} for name in ("w1", "w2"))
    played = play([first, "again", second], keywords={"throttle": 3}, kubeadm_hooks={"before_change": "hook.yml"})
    assert played.status == 0 and played.output.count("<3 True True>") == 2, played.output


@pytest.mark.slow
def test_a_hook_that_fails_stops_the_hosts_that_wait_for_a_later_stage(play, tmp_path):
    put(tmp_path, "hook.yml", [{"ansible.builtin.fail": {}}])
    stages = [{"lanes": {"w1": [note("a", leaves="it"), {"hook": "before_change"}]}}, each_of(["w2", "w3"], "b")]
    played = play(stages, kubeadm_hooks={"before_change": "hook.yml"})
    assert played.status != 0 and played.stats["kubeadm_outcome"] == "stopped"
    assert played.log == ["start a", "end a", "start undo it", "end undo it"], played.output


def test_a_run_that_another_has_got_ahead_of_plans_again(play, tmp_path):
    """The operation stands in for the other run, by taking cp1's lock once while the first plan is made."""
    played = play([{"overtaken": str(tmp_path / "run-cp1")}, each_of(["w4"], "a"), each_of(["w2", "w3"], "b")])
    assert played.status == 0 and "Follow the new plan" in played.tasks, played.output
    assert [line.split()[1] for line in played.log] == list("aabbbb")


@pytest.mark.parametrize("choice", slow_after(1, ["--tags=mine", "--skip-tags=always", "--skip-tags=other"]))
def test_tags_that_choose_the_role_run_all_of_it(play, tmp_path, choice):
    put(tmp_path, "hook.yml", [{"ansible.builtin.shell": "echo hook >> log"}])
    role = {"role": "ballast.kubeadm.converge", "converge_operation": "drill", "tags": ["mine"]}
    stages = [{"lanes": {"w1": [{"hook": "before_change"}, note("a")]}}]
    played = play(stages, choice, keywords={"roles": [role]}, kubeadm_hooks={"before_change": "hook.yml"})
    assert (played.status, played.log) == (0, ["hook", "start a", "end a"]), played.output
    assert "Summary: 2 of 2" in played.output and "nothing was done" not in played.output


def test_tags_that_leave_the_role_out_of_a_play_of_the_users_get_a_warning(play):
    played = play([each_of(["w1"], "a")], "--tags=other")
    assert (played.status, played.log) == (0, [])
    assert "leaves out the operation drill, so nothing was done" in " ".join(played.output.split())
