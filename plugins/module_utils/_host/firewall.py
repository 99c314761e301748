"""firewalld and ufw: which one runs, what it has from the collection, and adding to that. Nothing is ever closed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from . import system

VRRP, IPIP, PODS = "VRRP", "ipip", "pods"
_IP_PROTOCOLS = {VRRP: 112, IPIP: 4}
# Policies hold for every zone, so it does not matter which one the node's interface is in. Each has its egress.
_POLICIES = {"ballast-host": "HOST", "ballast-pods": "ANY"}
# No policy applies to traffic that stays within one zone, so the pods need a zone apart from the interface's.
_IN_A_ZONE = "zone"
_COMMENT = "ballast.kubeadm: "


@dataclass(frozen=True)
class Opening:
    # A port or a range, which is TCP unless it ends in `/udp`; VRRP; IPIP; or PODS for all traffic of that subnet.
    what: str
    # An address or a range. Empty is anywhere.
    source: str = ""

    def __str__(self) -> str:
        if self.what == PODS:
            return f"pods of {self.source}"
        return f"{self.what if self.what in _IP_PROTOCOLS else 'port ' + self.what} from {self.source or 'anywhere'}"

    @property
    def port(self) -> str:
        return self.what.partition("/")[0]

    @property
    def protocol(self) -> str:
        return self.what.partition("/")[2] or "tcp"


class Firewalld:
    name = "firewalld"

    def present(self) -> list[str] | None:
        """List our rules, or return None unless it runs."""
        if not (system.which("firewall-cmd") and system.is_running(system.unit_state("firewalld"))):
            return None
        listed = {name: system.attempt("firewall-cmd", f"--policy={name}", "--list-rich-rules") for name in _POLICIES}
        rules = [f"{name} {rule}" for name, result in listed.items() for rule in result.stdout.splitlines() if rule]
        zones = system.attempt("firewall-cmd", "--get-active-zones").stdout.splitlines()
        return [*rules, *(f"{_IN_A_ZONE} {each}" for line in zones for each in line.partition("sources:")[2].split())]

    def rules(self, opening: Opening) -> list[str]:
        """Word the rules as firewalld lists them, each after the name of its policy."""
        family = f'rule family="ipv{6 if ":" in opening.source else 4}"'
        source = f'{family} source address="{opening.source}"' if opening.source else "rule"
        if opening.what == PODS:
            inbound = f'ballast-pods {family} destination address="{opening.source}" accept'
            return [f"{_IN_A_ZONE} {opening.source}", inbound, *(f"{name} {source} accept" for name in _POLICIES)]
        if opening.what in _IP_PROTOCOLS:
            return [f'ballast-host {source} protocol value="{_IP_PROTOCOLS[opening.what]}" accept']
        return [f'ballast-host {source} port port="{opening.port}" protocol="{opening.protocol}" accept']

    def add(self, rules: Sequence[str]) -> None:
        known = system.run("firewall-cmd", "--permanent", "--get-policies").split()
        for name, egress in _POLICIES.items():
            own = [f"--add-rich-rule={rule.partition(' ')[2]}" for rule in rules if rule.startswith(name)]
            if own and name not in known:
                system.run("firewall-cmd", "--permanent", f"--new-policy={name}")
            # One call takes options of one kind only.
            for options in (["--add-ingress-zone=ANY"], [f"--add-egress-zone={egress}"], own) if own else ():
                system.run("firewall-cmd", "--permanent", f"--policy={name}", *options)
        for subnet in (rule.partition(" ")[2] for rule in rules if rule.startswith(_IN_A_ZONE)):
            system.run("firewall-cmd", "--permanent", "--zone=trusted", f"--add-source={subnet}")
        system.run("firewall-cmd", "--reload")


class Ufw:
    name = "ufw"

    def present(self) -> list[str] | None:
        status = system.attempt("ufw", "status").stdout if system.which("ufw") else ""
        if not status.startswith("Status: active"):
            return None
        return [line.partition(_COMMENT)[2].strip() for line in status.splitlines() if _COMMENT in line]

    def rules(self, opening: Opening) -> list[str]:
        """Word the rules as commands. ufw lists them in another form, so each is repeated in its comment."""
        source = opening.source or "any"
        if opening.what == PODS:
            return [f"allow from {source}", f"route allow from {source}", f"route allow to {source}"]
        if opening.what in _IP_PROTOCOLS:  # which ufw cannot name, or only its newer releases
            return [f"allow from {source}"]
        return [f"allow proto {opening.protocol} from {source} to any port {opening.port.replace('-', ':')}"]

    def add(self, rules: Sequence[str]) -> None:
        for rule in rules:
            system.run("ufw", *rule.split(), "comment", _COMMENT + rule)


_TOOLS = (Firewalld(), Ufw())


def observe() -> dict[str, list[str]]:
    """Return the rules of each firewall that runs, by its name."""
    return {tool.name: rules for tool in _TOOLS if (rules := tool.present()) is not None}


def lacks(found: dict[str, list[str]], opening: Opening) -> bool:
    return any(set(tool.rules(opening)).difference(found[tool.name]) for tool in _TOOLS if tool.name in found)


def admit(openings: Sequence[Opening]) -> bool:
    found, changed = observe(), False
    for tool in (tool for tool in _TOOLS if tool.name in found):
        missing = [rule for opening in openings for rule in tool.rules(opening) if rule not in found[tool.name]]
        if missing:
            tool.add(missing)
            changed = True
    return changed
