"""kubeadm's own add-ons, CoreDNS and kube-proxy: changing their workloads, with a way back."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from .._api.client import Client
from .._base.errors import BallastError
from .._base.trees import Tree
from .._host import system
from .._host.jobs import Progress
from .._kubeadm.kubeadm import private_dir
from .._kubeadm.render import Renderer, patch_texts
from .._proofs.proof import Proof, Proving, Stance
from .._runtime import images
from . import coredns, readiness
from .builtin_objects import WORKLOADS, present

_PROOF_OF = {"kube-proxy": "services", "coredns": "dns"}


class Undone(BallastError):
    """The change failed, and the old configuration is back."""


class Snapshot:
    def __init__(self, client: Client, names: Collection[str]) -> None:
        self._client = client
        paths = [*(WORKLOADS[name] for name in names), *([coredns.CONFIG_MAP] if "coredns" in names else [])]
        self.objects = {path: found for path in paths if (found := client.find(path))}

    def put_back(self) -> None:
        for path, old in reversed(self.objects.items()):
            self._put_back(path, {name: old[name] for name in ("spec", "data") if name in old})

    def _put_back(self, path: str, fields: Tree) -> None:
        self._client.update(path, lambda now: {**now, **fields} if now and {**now, **fields} != now else None)


@contextmanager
def rolled_out_or_undone(
    client: Client,
    names: Collection[str],
    timeout: float,
    progress: Progress,
    waived: Collection[str] = (),
    checks: Sequence[Proof] = (),
) -> Iterator[None]:
    """Require the add-ons to be ready afterwards, or put them back.

    One that was not ready before is excused if no node takes its pods yet, or if its proof is waived.
    """
    before = Snapshot(client, names)
    paths = {name: WORKLOADS[name] for name in names if WORKLOADS[name] in before.objects}
    unready = {name: path for name, path in paths.items() if not readiness.is_ready(before.objects[path])}
    found = readiness.Wait(client, unready).run(0, progress)
    excused = {*found.unfinished, *(name for name in found.failed if _PROOF_OF[name] in waived)}
    proving = Proving(checks, (), progress, Stance.REPAIR)
    proving.record()
    try:
        yield
        judged = {name: path for name, path in paths.items() if name not in excused}
        failed = readiness.Wait(client, judged).run(timeout, progress).failed
    except BallastError as error:
        _undo(before, f"{error}\n")
        raise
    reasons = "".join(f"{name} does not become ready: {why}.\n" for name, why in failed.items())
    try:
        proving.require([] if failed else checks)
    except BallastError as error:
        reasons = f"{error}\n"
    if reasons:
        reasons += "".join(
            f"{name} was not ready before either. To go on all the same, add {_PROOF_OF[name]} to "
            "kubeadm_waive_proofs.\n"
            for name in failed
            if name in found.failed
        )
        _undo(before, reasons)
        raise Undone(f"{reasons}The change was undone. Remove the cause, then run again.", rolled_back=True)


def _undo(before: Snapshot, reasons: str) -> None:
    try:
        before.put_back()
    except BallastError as error:
        raise BallastError(f"{reasons}The undo failed too: {error}\nThe next run tries again.") from None


def restart_once(
    client: Client, names: Collection[str], cause: Mapping[str, str], timeout: float, progress: Progress
) -> None:
    """Restart the add-ons. The cause is noted in their pods, so a repeated call only waits."""
    paths = {name: WORKLOADS[name] for name in present(client) if name in names}
    annotations = {f"ballast.kubeadm/{name}": value for name, value in cause.items()}
    for path in paths.values():
        client.merge_patch(path, {"spec": {"template": {"metadata": {"annotations": annotations}}}})
    for name, why in readiness.Wait(client, paths).run(timeout, progress).failed.items():
        raise BallastError(f"{name} does not become ready: {why}. Fix that, then run again.")


@contextmanager
def patch_option(patches: Sequence[Tree]) -> Iterator[list[str]]:
    with private_dir() as folder:
        for name, text in patch_texts(patches).items():
            system.write(f"{folder}/{name}", text)
        yield [f"--patches={folder}"] if patches else []


def _image_of(workload: Tree) -> str:
    return str(workload["spec"]["template"]["spec"]["containers"][0]["image"])


def move_images(
    client: Client,
    renderer: Renderer,
    *,
    new_dns_tag: bool,
    waived: Collection[str],
    timeout: float,
    progress: Progress,
    checks: Sequence[Proof] = (),
) -> None:
    """Move the add-ons' images to the recipe's repository. A tag stays, since only kubeadm migrates the Corefile."""
    wanted = {}
    for name, path in WORKLOADS.items():
        workload, image = client.find(path), images.of(renderer, name)
        if workload and image:
            tag = _image_of(workload).rpartition("/")[2].removeprefix(name)
            keeps_tag = tag.startswith((":", "@")) and not (new_dns_tag and name == "coredns")
            wanted[name] = image.rpartition(":")[0] + tag if keeps_tag else image
    images.pull(list(wanted.values()), renderer, progress)
    with rolled_out_or_undone(client, wanted, timeout, progress, waived, checks):
        for name, image in wanted.items():
            operation = {"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": image}
            client.request("PATCH", WORKLOADS[name], [operation], content_type="application/json-patch+json")
