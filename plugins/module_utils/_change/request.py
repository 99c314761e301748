"""What a step asks of one change of a node."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._base.trees import Tree
from .._files.inventory_files import FileEntry
from .._kubeadm.render import Recipe
from .._packages.software import Source
from .._runtime.programs import Programs
from .._runtime.registries import Pull
from .._schema.checks import Checks


@dataclass(frozen=True)
class Request:
    recipe: Recipe
    # Rendered afresh, and restarted if they differ in meaning.
    replace: Sequence[str] = ()
    restart: Sequence[str] = ()
    # Rendered only to bring the record up to date.
    remember: Sequence[str] = ()
    files: Sequence[FileEntry] = ()
    kubelet_flags: Tree = field(default_factory=dict)
    reissue_serving_certificate: bool = False
    renew_certificates: Sequence[str] = ()
    # The recipe serves at most to issue certificates, so the node's record and patches stay as they are.
    keep_record: bool = False
    # With a source, the node's own programs move to the recipe's version.
    source: Source | None = None
    record: Tree = field(default_factory=dict)
    # The other API servers. None stands for a worker.
    peers: Sequence[str] | None = None
    repair: bool = False
    timeout: float = 240
    # Names of proofs that do not judge this change.
    waived: Sequence[str] = ()
    # No other node has tried this change, so it gets the proofs that take longer too.
    first: bool = False
    # By kind, the names of the keys to accept. The first is used.
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For a worker, which holds no keys.
    public_keys: str = ""
    # The kubeconfigs that are to name this `server`.
    repoint: Sequence[str] = ()
    server: str = ""
    imports_kubelet: bool = False
    # Another containerd. It must restart too.
    runtime: Programs | None = None
    # What proves a change of the registries.
    pulls: Sequence[Pull] = ()
    # Otherwise the recipe is that of a later step, and only names images.
    renders: bool = True
    checks: Checks | None = None
