"""A trial: the next minor's API server, controller manager and scheduler, which emulate the cluster's own minor.

The cluster's own kubeadm renders everything, at the cluster's own version. A trial only edits those three manifests.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from .._base import layout
from .._base.trees import FLAGS, Tree
from .._base.versions import Version
from .._host import installed

PODS = (layout.API_SERVER, layout.CONTROLLER_MANAGER, layout.SCHEDULER)
FLAG = "emulated-version"
OLDEST_EMULATED = (1, 31)
# The minors whose successor was seen to emulate them, with every storage version in place.
PROVED = ("1.31", "1.32", "1.33")
# Their successor serialises pod templates in another way, and they take that for a change of a StatefulSet.
RESTARTS_STATEFUL_SETS = ("1.33",)
# Without it, the API server may never get ready if a beta API is on. An older one rejects it.
_FORWARD_FLAG, _FORWARD_SINCE = "emulation-forward-compatible", (1, 33)
# It tells our trial from someone's own use of the flag, and names the version that the manifest was rendered for.
_MARK = "ballast.kubeadm/emulates"
_MARKED = re.compile(rf"^\s*{re.escape(_MARK)}: (.*)", re.MULTILINE)


class Stage(NamedTuple):
    """The version that a manifest is rendered for, and in a trial the one that it runs."""

    version: Version | None
    trial: Version | None = None


def retagged(image: str, version: Version) -> str:
    folder, slash, name = image.partition("@")[0].rpartition("/")
    return f"{folder}{slash}{name.partition(':')[0]}:{version.tag}"


def edit(pod: str, image: str, version: Version, trial: Version) -> Tree:
    """Return the merge patch that puts a pod of `version` into the trial."""
    forward = {_FORWARD_FLAG: "true"} if pod == layout.API_SERVER and trial[:2] >= _FORWARD_SINCE else {}
    return {
        "metadata": {"annotations": {_MARK: str(version)}},
        "spec": {"containers": {pod: {"image": retagged(image, trial)}}},
        FLAGS: {FLAG: version.series, **forward},
    }


def stage_of(manifest: str | None) -> Stage:
    running = installed.image_version(manifest)
    mark = _MARKED.search(manifest or "")
    emulated = installed.version_in(mark[1]) if mark else None
    return Stage(emulated, running) if emulated and running and running[:2] > emulated[:2] else Stage(running)


def advances(old: str | None, new: str | None) -> bool:
    """Whether one manifest is further on than another: by its version, or by entering a trial."""
    before, after = ([version for version in stage_of(manifest) if version] for manifest in (old, new))
    return bool(before) and after > before
