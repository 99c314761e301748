"""The commands that change a lab."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from lab import binaries, debian, hosts, hub, images, inventory, mirror, needs, prepared, rootfs, vm
from lab.shell import LabError, run, say, write
from lab.state import LABS, TEMPLATE, Host, Lab, holding, host_number


def up(lab: Lab, control_planes: int, workers: int, versions: Sequence[str], prepare: bool, suite: str) -> None:
    if control_planes < 1 or workers < 0:
        raise LabError("a lab needs one or more control-plane hosts, and zero or more workers")
    names = [f"cp{n + 1}" for n in range(control_planes)] + [f"w{n + 1}" for n in range(workers)]
    members = _new_hosts(lab, names)
    versions = list(dict.fromkeys(map(binaries.normalise, versions)))
    needs.machine(0 if suite else len(members))
    needs.virtual_machines(suite)
    needs.ansible()
    LABS.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lab.path.mkdir()
    except FileExistsError:
        raise LabError(f"lab {lab.name!r} is already up: run `bin/lab down`, or set LAB_NAME for another") from None
    with holding(lab.path):
        try:
            _build(lab, members, versions, prepare, suite)
        except BaseException:
            _remove(lab)
            raise
    say(f"up; the inventory is {lab.inventory}")


def _build(lab: Lab, members: Sequence[Host], versions: list[str], prepare: bool, suite: str) -> None:
    with ThreadPoolExecutor() as pool:
        base = pool.submit(rootfs.base)
        mirror.assemble(lab.path / "hub", versions)
        base.result()
    (lab.path / "ssh").mkdir()
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "lab", "-f", lab.key)
    inventory.create(lab, versions[0], images.etcd_tag())
    inventory.add(lab, members)
    lab.save(versions, prepare)
    hub.start(lab)
    _install(lab, members, prepare, suite)


def _new_hosts(lab: Lab, names: Sequence[str]) -> list[Host]:
    for name in names:
        host_number(name)
        if name == TEMPLATE:
            raise LabError(f"the name {name!r} is reserved")
    return [Host(lab, name) for name in dict.fromkeys(names)]


def _install(lab: Lab, members: Sequence[Host], prepare: bool, suite: str) -> None:
    layer = prepared.layer(lab) if prepare and not suite else None
    files, commands = prepared.recipe(lab) if prepare and suite else ({}, [])
    mirror.offer_debian(lab.path / "hub", suite or debian.SUITE)

    def install(host: Host) -> None:
        host.path.mkdir(parents=True, exist_ok=True)
        with holding(host.path):
            hosts.stop(host)
            if suite:
                write(host.path / "suite", suite)
                vm.create(host, files)
            else:
                hosts.create(host, layer)
            hosts.start(host)
            prepared.follow(host, commands)

    say(f"booting {', '.join(host.name for host in members)}")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(install, members))


def add(lab: Lab, names: Sequence[str], suite: str) -> None:
    members = _new_hosts(lab, names)
    with holding(lab.path):
        if present := [host.name for host in members if host.path.exists()]:
            raise LabError(f"the lab already has {', '.join(present)}")
        needs.virtual_machines(suite)
        inventory.add(lab, members)
        _install(lab, members, lab.prepared, suite)


def wipe(host: Host, prepare: bool) -> None:
    _install(host.lab, [host], prepare, host.suite)


def start(host: Host) -> None:
    with holding(host.path):
        if not hosts.init(host):
            hosts.start(host)


def stop(host: Host) -> None:
    with holding(host.path):
        hosts.stop(host)


def down(lab: Lab) -> None:
    if lab.path.exists():
        with holding(lab.path):
            _remove(lab)


def _remove(lab: Lab) -> None:
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(hosts.stop, lab.hosts()))
    hub.stop(lab)
    if lab.path.exists():
        shutil.rmtree(lab.path)
