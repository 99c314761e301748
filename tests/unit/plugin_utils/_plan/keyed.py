"""A model of what the steps of a rotation do to the hosts' keys, so that the planner can be run on what is left."""

from types import SimpleNamespace

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.module_utils._keys.kinds import AUTHORITIES, KINDS
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Component
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

PKI = layout.DEFAULT_PKI_DIR
ENCRYPTION_FILE = f"{PKI}/ballast-encryption.json"
_STORED = w.flags(service_account_key_file=f"{PKI}/sa.pub", service_account_signing_key_file=f"{PKI}/sa.key")


def label(kind, name):
    if kind == "encryption":
        return "identity" if name == "initial" else f"secretbox {name}#0"
    return w.CA.digest if (kind, name) == ("ca", "initial") else f"{kind} {name}"


class Cluster:
    def __init__(self, control_planes=3, workers=1):
        self._size = (control_planes, workers)
        self.config, self.state, self.parcel = _STORED, {}, None
        self.hosts = {
            host.alias: SimpleNamespace(
                rings=dict.fromkeys(KINDS if host.control_plane else ["ca"], ("initial",)),
                held={},
                rendered_from=dict.fromkeys(layout.STATIC_PODS, _STORED),
                leaves=dict.fromkeys(AUTHORITIES, "initial"),
                kubelet="initial",
                tokens={"initial"},
                files=set(),
            )
            for host in w.cluster(*self._size).hosts
        }
        self.secrets, self.published = {"initial"}, {kind: {"initial"} for kind in ("ca", "front_proxy_ca")}
        self.control_planes = [host for host in self.hosts.values() if "etcd_ca" in host.rings]

    def flags(self, host, pod):
        return w.tree(pod, host.rendered_from[pod], {})["flags"]

    def ring(self, host, kind):
        is_off = kind == "encryption" and "encryption-provider-config" not in self.flags(host, layout.API_SERVER)
        return ("initial",) if is_off else host.rings[kind]

    def world(self, **intent):
        world = w.cluster(*self._size, stored=self.config, **{"confirm": w.ANY_CONSENT, **intent})
        world = w.with_state(world, **self.state)
        for alias, host in self.hosts.items():
            world = w.with_facts(world, alias, **self._facts(host, w.host(world, alias).facts))
        return world

    def _facts(self, host, plain):
        def certificate(kind, name):
            return Certificate(label(kind, name), subject=label(kind, name))

        bundles = {
            AUTHORITIES[kind]: [certificate(kind, name) for name in host.rings.get(kind, ())] for kind in AUTHORITIES
        }
        found = {
            "bundles": bundles,
            "kubelet_certificate": Certificate("k", issuer=label("ca", host.kubelet)),
            "token_signers": {label("service_account", name): ["default/a"] for name in host.tokens},
        }
        if "etcd_ca" not in host.rings:
            return found
        issuers = {AUTHORITIES[kind]: label(kind, name) for kind, name in host.leaves.items()}
        leaves = {name: Certificate(name, issuer=issuers[ca]) for name, (ca, _pod) in layout.RENEWABLE.items()}
        signers = [label("service_account", name) for name in host.rings["service_account"]]
        keys = {f"{PKI}/sa.key": signers[:1], f"{PKI}/sa.pub": signers}
        if "encryption" in host.files:
            keys[ENCRYPTION_FILE] = {"secrets": [label("encryption", name) for name in host.rings["encryption"]]}
        components = dict(plain.components)
        for pod, config in host.rendered_from.items():
            live, goal = w.tree(pod, config, {}), components[pod]
            components[pod] = Component(goal.version, live, live, goal.goal, goal.goal)
        return {
            **found,
            "certificates": {**leaves, **{name: bundle[0] for name, bundle in bundles.items()}},
            "keys": keys,
            "held_keys": {kind: {name: label(kind, name) for name in names} for kind, names in host.held.items()},
            "components": components,
            "census": {"secrets": {label("encryption", name).partition("#")[0]: 1 for name in self.secrets}},
            "token_secrets": {},
            "pods_with_ca": {},
        }

    def run(self, keys, steps=1000):
        """Up to so many steps, with the rules checked after each. Returns the first plan."""
        first = found = plan(self.world(keys=keys), "cluster")
        for _round in first.rounds:
            for step in (step for stage in found.rounds[0] for lane in stage.lanes for step in lane.steps):
                if (steps := steps - 1) < 0:
                    return first
                getattr(self, f"_{type(step.action).__name__}", lambda *_: None)(self.hosts[step.host], step.action)
                self.check()
                self._live_on()
            found = plan(self.world(keys=keys), "cluster")
        assert first.refusals or (found.steps, found.refusals) == ([], [])
        return first

    def _live_on(self):
        """Any API server may take a write, or sign a token."""
        self.secrets |= {self.ring(host, "encryption")[0] for host in self.control_planes}
        for host in self.hosts.values():
            host.tokens |= {each.rings["service_account"][0] for each in self.control_planes}

    def check(self):
        """Whatever is in use anywhere is accepted everywhere, and every flag's file exists."""
        used = {kind: {self.ring(host, kind)[0] for host in self.control_planes} for kind in KINDS}
        for kind in AUTHORITIES:
            used[kind] |= {host.leaves[kind] for host in self.control_planes}
            assert used[kind] <= self.published.get(kind, used[kind])
        used["encryption"] |= self.secrets
        used["service_account"] |= {name for host in self.hosts.values() for name in host.tokens}
        used["ca"] |= {host.kubelet for host in self.hosts.values()}
        for host in self.hosts.values():
            assert all(used[kind] <= set(self.ring(host, kind)) for kind in host.rings), (used, host)
        for host in self.control_planes:
            has_signer = "cluster-signing-cert-file" in self.flags(host, layout.CONTROLLER_MANAGER)
            assert "ca" in host.files if has_signer else len(host.rings["ca"]) == 1
            assert "encryption" in host.files or "encryption-provider-config" not in self.flags(host, layout.API_SERVER)

    def _GatherKeys(self, host, action):
        assert all(host.rings[kind][0] == name for kind, name in action.unnamed.items())
        held = {kind: {*host.held.get(kind, ()), *action.names.get(kind, ())} for kind in KINDS}
        self.parcel = {kind: names for kind, names in held.items() if names}, self.ring(host, "encryption")

    def _ReceiveKeys(self, host, _action):
        if "encryption-provider-config" not in self.flags(host, layout.API_SERVER):
            host.rings["encryption"] = self.parcel[1]
        host.held = dict(self.parcel[0])
        host.files |= host.held.keys()

    def _ForgetKeys(self, host, action):
        kept = {kind: names & set(action.keep.get(kind, names)) for kind, names in host.held.items()}
        host.held = {kind: names for kind, names in kept.items() if names}
        named = {**self.flags(host, layout.API_SERVER), **self.flags(host, layout.CONTROLLER_MANAGER)}
        flags = {"ca": "cluster-signing-cert-file", "encryption": "encryption-provider-config"}
        host.files = {kind for kind in host.files if flags.get(kind) in named}

    def _WriteSettings(self, _host, action):
        self.config = merge_patch(self.config, action.patches.get("cluster", {}))
        self.state = merge_patch(self.state, action.state)

    def _ChangeNode(self, host, action):
        for kind, names in action.keys.items():
            at_hand = self.parcel[0] if action.public_keys else host.held
            assert set(names) <= {*at_hand.get(kind, ()), *(["initial"] if kind == "encryption" else [])}
            host.rings[kind] = tuple(names)
            host.files.add(kind)
        for kind, name in AUTHORITIES.items():
            if any(layout.RENEWABLE[each][0] == name for each in action.renew_certificates):
                host.leaves[kind] = host.rings[kind][0]
        host.rendered_from.update(dict.fromkeys(action.replace, action.recipe.cluster))
        if layout.KUBELET in action.restarts:
            host.tokens = set()

    def _RenewKubelet(self, host, _action):
        (host.kubelet,) = {each.rings["ca"][0] for each in self.control_planes}
        host.tokens = set()

    def _AwaitNewTokens(self, host, action):
        assert not {label("service_account", name) for name in host.tokens}.intersection(action.signers)

    def _RewriteSecrets(self, host, action):
        assert self.ring(host, "encryption")[0] == action.name
        self.secrets = {action.name}
        self.state = merge_patch(self.state, {"keys": {"rewritten": action.name}})

    def _PublishAuthority(self, _host, action):
        self.published[action.kind] = {*action.names, *([] if action.alone else self.published[action.kind])}
        self.state = merge_patch(self.state, {"keys": {"published": {action.kind: list(action.names)}}})
