"""What the plan shows of a new cluster and of a new node."""

from __future__ import annotations

from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS
from ....module_utils._config.merge import merge_patch
from ....module_utils._config.node_marks import taint_id
from ..._intent.host import KUBELET_TARGET
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..settings.goals import Networking
from ..settings.shared_settings import CONFIG_MAPS
from . import marks

# These cannot change later, so they are shown even where the inventory leaves them to kubeadm.
_FOR_LIFE = {"networking": {"serviceSubnet": Networking().service_subnet, "dnsDomain": Networking().dns_domain}}


def of_cluster(draft: Draft) -> list[str]:
    configs = {kind: draft.shared.config(kind) for kind in CONFIG_MAPS}
    configs["cluster"] = merge_patch(_FOR_LIFE, configs["cluster"])
    lines = [line for kind, name in CONFIG_MAPS.items() for line in diffs.additions(name, configs[kind])]
    lines += [f"+ kubeadm_cluster: {draft.intent.cluster}"] if draft.intent.cluster else []
    return [*lines, *(f"+ the first {kind} key is named {names[0]}" for kind, names in draft.intent.keys.items())]


def of_node(draft: Draft, host: Host) -> tuple[str, ...]:
    lines = diffs.additions(layout.KUBELET, {FLAGS: host.intent.kubelet_flags})
    lines += [
        f"+ taint {taint_id(each)} {each.get('value', '')}".rstrip() for each in marks.founding_taints(draft, host)
    ]
    for patch in host.intent.patches:
        if patch["target"] == KUBELET_TARGET or host.control_plane:
            lines += diffs.patch_lines(patch)
    for pod, edit in host.intent.flag_edits.items() if host.control_plane else ():
        lines += [
            diffs.field_line(pod, (FLAGS, name), None if value is not None else "any", value)
            for name, value in edit[FLAGS].items()
        ]
    return tuple(lines)
