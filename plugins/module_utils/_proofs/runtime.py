"""Proofs through containerd's own interface for the kubelet: each handler starts a pod, and each registry serves."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._config.identity import Identity
from .._config.toml import dump_toml
from .._host import system, transaction
from .._runtime import cri, images, meaning, programs, sandboxes
from .._runtime.registries import Pull, host_of
from .proof import Disproved, Inapplicable, Proof, Unproved

# A registry that exists only while one mirror is tried alone.
_ALIAS = "ballast-proof.invalid"
_BEFORE_SECONDS = 40
_ABSENT = re.compile(r"not found|\b404\b")
_DENIED = re.compile(r"\b40[13]\b|access denied|authorization failed|no basic auth")


def _note(entries: Sequence[str]) -> None:
    """Note in the journal what was found before the change. A run that resumes it could no longer tell."""
    transaction.note_proofs(sorted({*transaction.proofs_held(), *entries}))


def _complaint(error: BallastError) -> str:
    if isinstance(error, cri.Refused) and error.code == cri.UNIMPLEMENTED:
        raise Inapplicable("This containerd is too old for version 1 of the kubelet's interface.")
    return system.tail(str(error))


def failing_handlers(node: Identity, *, with_default: bool, excused: Sequence[str] = ()) -> dict[str, str]:
    """Start a pod with each handler. Returns why not, under a label that changes with the handler's settings."""
    try:
        handlers, default = meaning.handlers(programs.on_trial())
    except BallastError as error:
        raise Unproved(f"containerd does not say which runtime handlers it has: {error}") from None
    failures, systemd = {}, any("SystemdCgroup" in settings for settings in handlers.values())
    for name, settings in handlers.items():
        label = f"handler {hashlib.sha256(json.dumps([name, settings], sort_keys=True).encode()).hexdigest()[:16]}"
        if (name == default and not with_default) or label in excused:
            continue
        try:
            is_runc = settings.get("runtime_type") in meaning.RUNC_TYPES
            sandboxes.try_handler(node.cri_socket, name, systemd="SystemdCgroup" in settings if is_runc else systemd)
        except BallastError as error:
            failures[label] = f"Runtime handler {name} starts no pod: {_complaint(error)}"
    return failures


class Handlers(Proof):
    """A handler that was broken before, and that the change leaves alone, is excused."""

    name = "runtimes"

    def __init__(self, node: Identity, *, with_default: bool) -> None:
        self._node = node
        self._with_default = with_default

    def record(self) -> None:
        if self.name not in transaction.proofs_held():
            failures = failing_handlers(self._node, with_default=self._with_default)
            _note(list(failures))
            self.remarks = [f"{why}\nIt did not before the change either." for why in failures.values()]

    def attempt(self) -> None:
        excused = transaction.proofs_held()
        for why in failing_handlers(self._node, with_default=self._with_default, excused=excused).values():
            if "host network" not in why.lower():  # which a virtual machine cannot share
                raise BallastError(why)
            self.remarks = [*self.remarks, f"{why}\nSo it is unproved."]

    def require(self, patience: float) -> None:
        super().require(patience / 3)

    def establish(self) -> None:
        self.attempt()


class Pulls(Proof):
    """A pull works as the kubelet makes it. Each mirror is tried alone too, or the next in line would hide it."""

    name = "pulls"
    repeats = False  # registries limit pulls
    recovers = False

    def __init__(self, node: Identity, pulls: Sequence[Pull]) -> None:
        self._node = node
        self._pulls = pulls

    def _why_not(self, image: str, timeout: float = 600) -> str:
        try:
            cri.pull(self._node.cri_socket, image, timeout)
        except BallastError as error:
            return _complaint(error)
        return ""

    def record(self) -> None:
        if self.name not in transaction.proofs_held():
            picked = [each.image for each in self._pulls if not each.is_stated]
            _note([f"pull {image}" for image in picked if not self._why_not(image, _BEFORE_SECONDS)])

    def require(self, patience: float) -> None:
        super().require(patience / 3)  # some registries lock an account after a few wrong passwords

    def attempt(self) -> None:
        self.remarks = []
        for each in self._pulls:
            was_pulled = f"pull {each.image}" in transaction.proofs_held()
            if each.is_only_kept and not was_pulled:
                continue
            self._try_mirrors(each)
            if not (why := self._why_not(each.image)):
                continue
            if each.is_stated or was_pulled or not (each.mirrors or _is_no_fault(why, bool(each.logins))):
                raise _failure(f"{each.image} cannot be pulled: {why}")
            self._remark(f"{each.image} cannot be pulled, and could not before the change: {why}")

    def _try_mirrors(self, pull: Pull) -> None:
        lacking = []
        for url, entries in pull.mirrors.items():
            if why := self._why_not_alone(pull.image, entries):
                lacking.append(f"Mirror {url} does not serve {pull.image}: {why}")
                if not _is_no_fault(why, host_of(url) in pull.logins):
                    raise _failure(lacking[-1])
        if pull.is_stated and lacking and len(lacking) == len(pull.mirrors):
            raise _failure(lacking[0])
        for why in lacking:
            self._remark(why)

    def _remark(self, why: str) -> None:
        self.remarks = [*self.remarks, f"{why}\nSo that is unproved. Name a test_image in kubeadm_registries."]

    def _why_not_alone(self, image: str, entries: Tree) -> str:
        *earlier, (last, settings) = entries.items()
        text = dump_toml({"server": last, **settings, "host": dict(earlier)})  # containerd 1 needs even an empty table
        system.write(f"{layout.CONTAINERD_HOSTS_DIR}/{_ALIAS}/hosts.toml", text, 0o600)
        try:
            return self._why_not(f"{_ALIAS}/{image.partition('/')[2]}")
        finally:
            self.tidy()

    def tidy(self) -> None:
        if system.list_dir(folder := f"{layout.CONTAINERD_HOSTS_DIR}/{_ALIAS}"):
            images.forget(self._node, _ALIAS)
            system.remove_tree(folder)


def _is_no_fault(why: str, has_login: bool) -> bool:
    """Say whether the image is simply absent, or needs a pod's own pull secret."""
    return not has_login if _DENIED.search(why) else bool(_ABSENT.search(why))


def _failure(why: str) -> BallastError:
    return Disproved(why) if _DENIED.search(why) or "x509" in why else BallastError(why)
