"""What an upgrade could break, or be stopped by. It is read only for a run that may upgrade."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Optional, Union

from .parsing import Unreadable


@dataclass(frozen=True)
class RemovedApi:
    name: str
    # The minor version that no longer serves it, such as 1.32.
    removed_release: str


@dataclass(frozen=True)
class Removals:
    """The APIs in use that the upgrade removes."""

    # By the node whose API server was asked for them.
    requested: Union[dict[str, Union[list[RemovedApi], Unreadable]], Unreadable]
    # By the namespace and name of the Helm release whose record has them.
    recorded: Union[dict[str, Union[list[RemovedApi], Unreadable]], Unreadable]
    # By the place in the inventory that lists them.
    listed: Union[dict[str, list[RemovedApi]], Unreadable]


@dataclass(frozen=True)
class ClosedWebhook:
    """A webhook that fails closed, and covers something that an upgrade writes."""

    name: str
    configuration: str
    resources: list[str]
    # For each ready pod of its Service, the node. None if its server is outside the cluster.
    nodes: Optional[list[str]]
    covers_own_pods: bool


@dataclass(frozen=True)
class Outlook:
    webhooks: Union[list[ClosedWebhook], Unreadable]
    # The rest is read only if the minor version rises.
    removals: Optional[Removals]
    # The image of each DaemonSet, by namespace and name.
    daemon_sets: Union[dict[str, str], Unreadable, None]
