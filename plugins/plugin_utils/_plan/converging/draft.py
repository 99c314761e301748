"""What the phases of the cluster operation share, and the checks that they begin with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ....module_utils._base.errors import BallastError
from ....module_utils._base.versions import Version
from ..._model.world import Host
from .. import unreadable
from ..addons import patches
from ..draft import Draft
from ..endpoint import wanted as endpoints
from ..endpoint.balancers import Balancers
from ..hosts import destinations, kubespray
from ..membership import checks, enrolment, etcd_enrolment, removal
from ..membership.roster import Membership
from ..versions import trial


class ClusterDraft(Draft):
    joiners: Sequence[Host] = ()
    etcd_joiners: Sequence[Host] = ()
    # Those that no step so far removes.
    leavers: Sequence[removal.Leaver] = ()
    # The release that the inventory asks to try.
    trial: Version | None = None

    @cached_property
    def stages(self) -> dict[str, Version | None]:
        """Map the control-plane nodes to the release that each tries after the steps so far."""
        return trial.stages(self)

    def count_as_trying(self, hosts: Iterable[Host], version: Version | None) -> None:
        self.stages.update({host.name: version for host in hosts if host.name in self.stages})

    def hold_for_trial(self) -> None:
        """Keep the cluster's version as the one to have: all but three static pods stay at it."""
        asked = trial.asked_for(self)
        if asked and "upgrade" in self.parts and not self.is_blind:
            trial.check(self, asked)
        if held := asked and trial.held_version(self):
            self.trial, self.intent = asked, replace(self.intent, version=held)

    @cached_property
    def balancers(self) -> Balancers:
        return Balancers(self)

    @cached_property
    def founder(self) -> Host | None:
        return enrolment.choose_founder(self)

    @property
    def is_new(self) -> bool:
        return bool(self.founder) or self.world.ca is None

    @property
    def is_blind(self) -> bool:
        return self.world.view is None

    @property
    def reconfigures(self) -> bool:
        return "reconfigure" in self.parts

    @property
    def changes_members(self) -> bool:
        return bool(self.parts & {"reconfigure", "upgrade"})

    @property
    def imports_or_moves(self) -> bool:
        return self.reconfigures and bool(kubespray.to_import(self) or endpoints.moves(self))

    @property
    def newcomers_to_admit(self) -> list[Host]:
        return [*self.joiners, *self.etcd_joiners]

    def find_joiners_and_leavers(self) -> None:
        if "join" in self.parts:
            self.joiners, self.etcd_joiners = enrolment.newcomers(self), etcd_enrolment.newcomers(self)
        if "remove" in self.parts:
            self.leavers = removal.leavers(self)

    def remove(self, leavers: Sequence[removal.Leaver]) -> None:
        self.leavers = [leaver for leaver in self.leavers if leaver not in leavers]
        removal.remove(self, self.balancers, leavers)


def check(draft: ClusterDraft) -> None:
    """Refuse what no part of the operation could do, before anything is planned."""
    blind = unreadable.why_unreadable(draft.world)
    # An init that never finished may have an API server, but no rights or ConfigMaps yet.
    if blind and not any(host.facts.record.unfinished == "init" for host in draft.hosts(Membership.PARTIAL)):
        raise BallastError(blind)
    if not draft.world.control_planes and draft.parts != {"node"}:
        raise BallastError("The inventory has no host in group kube_control_plane. Add at least one.")
    checks.check_world(draft)
    draft.balancers.check()
    destinations.check(draft)
    patches.check(draft)
    draft.plan.refusals += draft.world.pod_network.refusals
    draft.plan.warnings += draft.world.pod_network.warnings
