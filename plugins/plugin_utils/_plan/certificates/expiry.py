"""Which certificates are near their end."""

from __future__ import annotations

from datetime import timedelta

from ....module_utils._base.layout import KUBELET
from ....module_utils._base.text import listing
from ..._model.certificates import Certificate
from ..._model.world import Host, World
from ..draft import Draft
from ..membership.roster import Membership


def certificates_of(host: Host) -> dict[str, Certificate]:
    own = host.facts.kubelet_certificate
    return {**host.facts.certificates, **({KUBELET: own} if own else {})}


def expiring(world: World, host: Host) -> dict[str, Certificate]:
    def is_near(name: str, certificate: Certificate) -> bool:
        margin = timedelta(days=min(world.intent.renew_within_days, 36500))
        if name == KUBELET and not host.facts.kubelet_certificate_embedded:
            # The kubelet renews it with a tenth of its life left at the latest, however short that life is.
            margin = min(margin, (certificate.expires - certificate.issued) / 10)
        return certificate.expires - world.now <= margin

    return {name: certificate for name, certificate in certificates_of(host).items() if is_near(name, certificate)}


def describe(world: World, host: Host, names: list[str]) -> str:
    first = min(certificates_of(host)[name].expires for name in names)
    verb = "expired" if first <= world.now else "expires"
    return f"{host.alias}: certificate {listing(names, 4)} {verb} on {first:%Y-%m-%d}"


def warn_of_unrenewable(draft: Draft, host: Host, names: list[str]) -> None:
    others = [name for name in names if name not in (*host.facts.renewable, KUBELET)]
    if others:
        draft.plan.warn(
            f"{describe(draft.world, host, others)}. That is a CA, or comes from an external one, and is not renewed "
            "here. Have its owner replace it."
        )


def warn(draft: Draft) -> None:
    for host in draft.machines(Membership.MEMBER):
        near = sorted(expiring(draft.world, host))
        ours = [name for name in near if name in (*host.facts.renewable, KUBELET)]
        if ours:
            draft.plan.warn(f"{describe(draft.world, host, ours)}. Run the renew_certificates playbook.")
        warn_of_unrenewable(draft, host, near)
        if host.facts.kubelet_certificate_embedded:
            draft.plan.warn(
                f"{host.alias}: the kubelet's certificate is embedded in kubelet.conf, so it does not rotate. The "
                "renew_certificates playbook replaces it with one that does."
            )
