"""The parts of the lab that need neither root nor downloads."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml

from lab import binaries, cache, cgroups, inventory, mirror, needs, process
from lab.shell import LabError, write
from lab.state import Host, Lab

LAB = Lab("unit")


@pytest.mark.parametrize(("name", "address"), [("cp1", "192.0.2.11"), ("w1", "192.0.2.101"), ("w149", "192.0.2.249")])
def test_addresses(name: str, address: str) -> None:
    assert Host(LAB, name).address == address


@pytest.mark.parametrize("name", ["cp0", "cp90", "w150", "w01", "../w1", "node"])
def test_names_without_an_address_are_refused(name: str) -> None:
    with pytest.raises(LabError, match="not a host name"):
        assert Host(LAB, name).address


@pytest.mark.parametrize("name", ["..", "a/b", "a,b", "x" * 41])
def test_lab_names_that_would_break_a_path_are_refused(name: str) -> None:
    with pytest.raises(LabError, match="LAB_NAME"):
        Lab(name)


def test_versions() -> None:
    assert binaries.normalise("v1.34.3") == "1.34.3"
    assert mirror.by_minor(["1.32.10", "1.33.4", "1.32.2"]) == {"1.32": ["1.32.2", "1.32.10"], "1.33": ["1.33.4"]}
    with pytest.raises(LabError, match="not a Kubernetes version"):
        binaries.normalise("1.34")


def test_variables_survive_as_yaml() -> None:
    variables = inventory.variables(LAB, "1.34.3", "3.5.16-0")
    assert yaml.safe_load(inventory.to_yaml(variables)) == variables
    assert [name for name in variables if name.startswith("kubeadm_") and "__lab" not in name] == ["kubeadm_version"]


def test_adding_a_host_keeps_other_edits() -> None:
    before = "all:\n children:\n  kube_node:  # mine\n   hosts:\n       w1: {a: 1}\n   vars:\n    b: 2\n"
    after = inventory.with_host(before, Host(LAB, "w2"))
    assert set(before.splitlines()) < set(after.splitlines())
    assert yaml.safe_load(after)["all"]["children"]["kube_node"] == {
        "hosts": {"w1": {"a": 1}, "w2": {"ansible_host": "192.0.2.102"}},
        "vars": {"b": 2},
    }
    assert inventory.with_host(after, Host(LAB, "w2")) == after


def test_adding_a_host_to_an_empty_or_missing_group() -> None:
    assert yaml.safe_load(inventory.with_host(inventory.EMPTY, Host(LAB, "cp1"))) == {
        "kube_control_plane": {"hosts": {"cp1": {"ansible_host": "192.0.2.11"}}},
        "kube_node": {"hosts": {}},
    }
    with pytest.raises(LabError, match="kube_node"):
        inventory.with_host("all: {}\n", Host(LAB, "w1"))


def test_a_cached_folder_is_built_once_and_never_seen_unfinished(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("LAB_CACHE", str(tmp_path))

    def fail(out: Path) -> None:
        (out / "half").touch()
        raise LabError("interrupted")

    with pytest.raises(LabError):
        cache.folder("thing", "", fail)
    builds: list[Path] = []
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda _: cache.folder("thing", "", builds.append), range(8)))
    assert len(builds) == 1
    assert [list(folder.iterdir()) for folder in folders] == [[]]


def test_only_the_recorded_process_is_found(tmp_path: Path) -> None:
    file = tmp_path / "pid"
    with subprocess.Popen(["sleep", "60"]) as child:
        process.record(file, child.pid)
        assert process.find(file) == child.pid
        process.kill(child.pid)
        assert process.find(file) is None
    file.write_text(f"{os.getpid()} 1 an-earlier-boot")
    assert process.find(file) is None


def test_cgroup_v2_uses_the_nearest_parent_with_the_controllers(tmp_path: Path) -> None:
    write(tmp_path / "user/session/cgroup.subtree_control", "")
    with pytest.raises(LabError, match="controllers"):
        cgroups.delegating(tmp_path, "/user/session")
    for group in (tmp_path, tmp_path / "user"):
        write(group / "cgroup.subtree_control", "cpuset cpu io memory pids\n")
    assert cgroups.delegating(tmp_path, "/user/session") == tmp_path / "user"


def test_what_a_stock_kernel_lacks_is_named_with_its_remedy(tmp_path: Path) -> None:
    write(tmp_path / "filesystems", "nodev\ttmpfs\n\text4\n")
    write(tmp_path / "sys/fs/inotify/max_user_instances", "128\n")
    assert needs.missing_modules(tmp_path) == ["load the missing modules: modprobe --all br_netfilter overlay"]
    assert needs.inotify_shortage(tmp_path, 5) == []

    (tmp_path / "1/fd").mkdir(parents=True)
    for number in range(60):
        (tmp_path / f"1/fd/{number}").symlink_to("anon_inode:inotify" if number % 2 else "/dev/null")

    (advice,) = needs.inotify_shortage(tmp_path, 5)
    assert "about 135" in advice and advice.endswith("sysctl fs.inotify.max_user_instances=270")
