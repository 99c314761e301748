"""Which Kubernetes versions the makers of a CNI test it on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ....module_utils._base.versions import Version
from ..._intent import presets
from ..._intent.presets import Preset
from .charts import minor_of


def version_in(image: str) -> str:
    found = re.search(r":(v?\d+\.\d+\.\d+)[^/]*$", image)
    return found[1] if found else ""


def _tested(preset: Preset, version: str) -> list[str]:
    return list(preset.minors.get("{}.{}".format(*minor_of(version)), {}).get("tested", []))


def untested(preset: Preset, version: str, kubernetes: Version) -> str:
    """Say so if the pair is known to be untested."""
    tested = _tested(preset, version)
    if not tested or minor_of(tested[0]) <= kubernetes[:2] <= minor_of(tested[1]):
        return ""
    return (
        f"The makers of {preset.name} {version} test it on Kubernetes {tested[0]} to {tested[1]}, and not on "
        f"{kubernetes}."
    )


def of_running(images: Mapping[str, str], kubernetes: Version) -> Iterator[str]:
    """Judge the CNIs among these DaemonSets, whoever installed them. flannel's makers name no versions."""
    judged = {each.daemon_set["name"]: each for each in presets.every() if each.minors}
    for key, image in sorted(images.items()):
        preset, version = judged.get(key.partition("/")[2]), version_in(image)
        if preset and not _tested(preset, version):
            yield (
                f"It is not known whether {f'{preset.name} {version}'.strip()}, which runs as DaemonSet {key}, "
                f"supports Kubernetes {kubernetes.series}. Look that up in its manual."
            )
        elif preset and (said := untested(preset, version, kubernetes)):
            yield f"{said} It runs as DaemonSet {key}. First bring it to a version that they do, in a run of its own."
