"""Actions that let a host without admin.conf read the objects of its checks, for the time of a rollout."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._api import kubeconfig
from .._base import layout
from .._base.errors import BallastError
from .._cluster import check_objects
from .._host import access
from .._host.jobs import Progress
from .._schema.checks import Objects
from .action import Action, Ref, Result

ACCESS = Ref("access for checks")


@dataclass(frozen=True)
class GrantReading(Action):
    objects: Sequence[Objects]
    # The token's lifetime.
    timeout: int

    title = "issue a token that reads the objects of kubeadm_checks"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        try:
            client = access.admin(patience=20)
            token = check_objects.grant(client, self.objects, self.timeout)
        except BallastError as error:  # the node decides, since a repair must go on without it
            return {"changed": False, "unproved": [f"No token for the checks could be issued. {error}"]}
        ca = kubeconfig.load(layout.ADMIN_CONF).ca or b""
        return {"changed": True, "check_access": kubeconfig.with_token(client.server, ca, token)}


@dataclass(frozen=True)
class RevokeReading(Action):
    title = "revoke the tokens for kubeadm_checks"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        return {"changed": check_objects.revoke(access.admin())}
