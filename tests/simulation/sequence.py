"""One simulated cluster's life: people edit the inventory, runs die or pause, hosts come and go, and etcd fills up.

Whoever is refused does what the refusal says. That must end in a healthy cluster, and never lead in a circle.
"""

import random
from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.rollout import approvals

from tests.simulation import advice
from tests.unit.plugin_utils._plan import rules, simulation
from tests.unit.plugin_utils._plan import worlds as w

_LAST_MINOR = 34
_PLAYBOOKS = ("cluster", "cluster", "cluster", "remove", "repair_etcd", "reconfigure", "upgrade", "join")
_MOST_RUNS = 40


class Sequence:
    def __init__(self, seed):
        chance = self._chance = random.Random(seed)
        sizes = chance.choice([1, 2, 3, 3, 3]), chance.randrange(4)
        # As it truly is. A run sees less.
        self._world = w.cluster(
            *sizes,
            running=f"1.{chance.randint(32, 33)}.4",
            stored={"etcd": {"local": {"imageTag": "3.5.21-0"}}},
            upgrade_path=(Version(1, 33, 4),),
            max_unavailable=chance.choice(["1", "2", "100%"]),
            workers_skip_hops=chance.random() < 0.3,
        )
        self._world = w.asking(self._world) if chance.random() < 0.5 else self._world
        # Apart, so that a seed's edits and outages are the same with and without these.
        self._pacing = random.Random(f"pacing {seed}")
        if self._pacing.random() < 0.5:
            self._make_pools_and_zones()
        # Likewise for trials, patch releases and changes of mind.
        self._doubts = random.Random(f"doubts {seed}")
        self._has_doubts = self._doubts.random() < 0.4
        # A mute host serves, but cannot be reached over SSH.
        self._dead, self._mute = set(), set()
        # Those of the dead that no advice brings back.
        self._lost = set()
        # The --limit of the person who follows advice, and the removals that they have put off.
        self._playing, self._spared = set(), set()
        self.story = [f"seed {seed}: {sizes} on {self._world.intent.version}"]

    def _make_pools_and_zones(self):
        chance, nodes = self._pacing, dict(self._world.view.nodes)
        pools = {name: chance.choice(["", "a", "b", "b"]) for name, node in nodes.items() if not node.control_plane}
        for name, pool in pools.items():
            self._world = w.with_intent(self._world, name, pool=pool)
            nodes[name] = replace(nodes[name], labels={rules.ZONE: chance.choice("xy")})
        named = sorted(set(pools.values()) - {""})
        limits = {pool: chance.choice(["1", "2", "100%"]) for pool in named}
        intent = replace(self._world.intent, pool_order=tuple(chance.sample(named, len(named))), pool_limits=limits)
        self._world = w.with_view(replace(self._world, intent=intent), nodes=nodes)

    def play(self):
        edits = [self._set_flag, self._set_kubelet, self._raise_version, self._add_host, self._remove_node]
        for _turn in range(self._chance.randint(1, 3)):
            for event in self._chance.choices([*edits, *edits, self._fail, self._fail, self._recover], k=2):
                event()
            self._change_mind()
            aliases = [host.alias for host in self._world.hosts]
            some = self._chance.sample(aliases, self._chance.randint(1, len(aliases)))
            steps, playing = self._chance.choice([1, 2, 3, 5, 8, 13, 21]), some if self._chance.random() < 0.15 else ()
            if self._pacing.random() < 0.2:
                self._run(playing=playing, pause_after=steps // 2)
            else:
                self._run(steps, playing)
            while self._has_doubts and self._doubts.random() < 0.6:
                self._change_mind()
                self._run(self._doubts.choice([3, 5, 6, 7, 9, 13, 1000]))
        if self._chance.random() < 0.25:
            self._meet_trouble()
        self._recover()
        self._playing = set()
        self.give_up(*self._lost)
        self._follow("cluster")
        if self._spared:
            self._edit(remove=tuple(sorted({*self._world.intent.remove, *self._spared})))
            self._follow("cluster")
        self._assert_matches_the_inventory()
        assert w.outline(self._run()) == [], "a second run does nothing"

    def _meet_trouble(self):
        """Someone runs any playbook on the cluster as it is, or as it is with more gone wrong."""
        chance = self._chance
        if chance.random() < 0.6:
            self.story.append("etcd is full")
            self._world = simulation.filled(self._world, with_garbage=chance.random() < 0.5)
        if chance.random() < 0.6:
            self._fail()
        members = {member.name for member in self._world.view.etcd}
        for name in sorted(self._dead & self._world.view.nodes.keys()):
            left = members - self._lost - {name}
            stays = left.intersection(["cp1", "cp2", "cp3"]).difference(self._world.intent.remove)
            if 2 * len(left) > len(members) and stays and chance.random() < 0.5:
                self.story.append(f"{name} is gone for good")
                self._lost.add(name)
        if chance.random() < 0.3:
            aliases = [host.alias for host in self._world.hosts]
            self._playing = set(chance.sample(aliases, chance.randint(1, len(aliases))))
        self._follow(chance.choice(_PLAYBOOKS))

    def _follow(self, playbook):
        """Run a playbook until it ends well. After one that was advised, go back to the one that advised it."""
        todo, refused = [playbook], []
        for _run in range(_MOST_RUNS):
            was_full, limit = simulation.is_full(self._world), sorted(self._playing)
            try:
                result = self._run(playing=limit, playbook=todo[-1])
                refusals = result.refusals
            except simulation.StepFailed as failure:
                self.story.append(f"  failed: {failure}")
                refusals = [str(failure)]
            if refusals:
                moment = (todo[-1], limit, set(self._dead), set(self._mute), self._world)
                assert moment not in refused, "the advice leads in a circle"
                refused.append(moment)
                todo += self._take_advice(refusals, todo[-1])
            elif not self._observe().view:
                self._recover()  # a rescue's restarts end well only with a quorum
            elif not (was_full and "again" in " ".join(result.warnings)):
                todo.pop()
                if not todo:
                    return
        raise AssertionError("the advice leads nowhere")

    def _take_advice(self, refusals, playbook):
        """Take any way out that is open. Returns the other playbook to run first, if it names one."""
        ways = [way for refusal in refusals for way in advice.ways_out(refusal)]
        self._chance.shuffle(ways)
        for way in ways:
            other = [way.playbook] if way.playbook not in ("", playbook) else []
            if getattr(self, way.deed)(*way.subjects) if way.deed else other:
                self.story.append(f"follow {way}")
                return other
        raise AssertionError("no way out is open")

    # What advice asks for. Each says whether it can be done.

    def bring_back(self, *names):
        away = (self._dead | self._mute).intersection(names) - self._lost
        self._dead, self._mute = self._dead - away, self._mute - away
        return bool(away)

    def bring_in(self, *names):
        outside = set(names) - self._playing if self._playing else set()
        self._playing |= outside
        return self.bring_back(*names) or bool(outside)

    def bring_in_control_plane(self):
        self.bring_in(*(host.alias for host in self._world.control_planes if host.alias in self._world.view.nodes))
        return True

    def give_up(self, *names):
        lost = self._lost.intersection(names)
        if lost:
            self._edit(remove=tuple(sorted({*self._world.intent.remove, *lost})))
        return bool(lost)

    def spare_for_now(self, *names):
        self._spared.update(names)
        self._edit(remove=tuple(name for name in self._world.intent.remove if name not in names))
        return True

    def allow_more_out(self):
        was = self._world.intent
        self._edit(max_unavailable="100%", pool_limits={})
        return was != self._world.intent

    def raise_quota(self):
        patch = w.flags("etcd", quota_backend_bytes=str(2 * max(each.size for each in self._world.view.etcd)))
        self._edit(cluster_configuration=merge_patch(self._world.intent.cluster_configuration, patch))
        return True

    def add_control_plane(self):
        alias = self._add_host("cp")
        self.bring_in(alias)
        return True

    def leave_out_new_hosts(self):
        known = set(self._world.view.nodes)
        result = self._run(playing=sorted(known))
        return not result.refusals

    def go_on(self):
        self._edit(upgrade_trial=False)
        return True

    def choose(self, version):
        self._edit(version=Version.parse(version))
        return True

    def consent(self, *entries):
        self._edit(confirm=entries)
        return True

    def _edit(self, **fields):
        self.story.append(f"edit {fields}")
        self._world = replace(self._world, intent=replace(self._world.intent, **fields))

    def _set_flag(self):
        component = self._chance.choice(["apiServer", "etcd", "scheduler"])
        patch = w.flags(component, v=self._chance.choice(["1", "2", None]))
        self._edit(cluster_configuration=merge_patch(self._world.intent.cluster_configuration, patch))

    def _set_kubelet(self):
        self._edit(kubelet_configuration=self._chance.choice([{}, {"maxPods": 8}, {"maxPods": 9}]))

    def _raise_version(self):
        self._edit(version=Version(1, self._chance.randint(self._world.intent.version.minor, _LAST_MINOR), 4))

    def _change_mind(self):
        """Into a trial, back, on, or to another patch release, wherever the last run stopped."""
        if self._has_doubts:
            chance, stored = self._doubts, self._world.view.stored.version
            minor = min(stored.minor + chance.choice([0, 1, 1]), _LAST_MINOR)
            patch = stored.patch if chance.random() < 0.6 else chance.choice([1, 4, 7])
            self._edit(version=Version(1, minor, patch), upgrade_trial=chance.random() < 0.6)

    def _add_host(self, kind=""):
        alias = f"{kind or self._chance.choice(['cp', 'w'])}{len(self.story) + 5}"
        self.story.append(f"add {alias}")
        self._world = w.with_host(self._world, w.blank(alias))
        return alias

    def _remove_node(self):
        """One of the first control-plane nodes always stays."""
        staying = sorted(self._world.view.nodes.keys() - set(self._world.intent.remove))
        name = self._chance.choice(staying)
        if {"cp1", "cp2", "cp3"}.intersection(staying) != {name}:
            self._edit(remove=tuple(sorted([*self._world.intent.remove, name])))

    def _fail(self):
        name = self._chance.choice(sorted(self._world.view.nodes))
        self._chance.choice([self._dead, self._mute]).add(name)
        self.story.append(f"dead {sorted(self._dead)}, mute {sorted(self._mute)}")

    def _recover(self):
        """A host that was removed while it was away never comes back."""
        gone = (self._dead | self._mute) - self._world.view.nodes.keys() | self._lost
        self._dead, self._mute = gone, set()
        self.story.append(f"all are back but {sorted(gone)}")

    def _observe(self):
        world = simulation.observed_again(self._world)
        for name in self._dead & world.view.nodes.keys():
            world = w.dead(world, name)
        for name in self._mute | self._dead:
            world = w.with_host(world, replace(w.host(world, name), observed=None, problem="it is unreachable"))
        members = world.view.etcd
        has_quorum = 2 * sum(member.healthy for member in members) > len(members)
        is_seen = has_quorum and any(host.observed and host.facts.api_ready for host in world.hosts)
        return world if is_seen else w.without_api(w.remembering(world))

    def _run(self, steps=1000, playing=(), playbook="cluster", pause_after=1000):
        """Round by round, as the engine goes. Returns the last plan."""
        self.story.append(f"run {playbook} on {list(playing) or 'all'}")
        while True:
            seen = w.limited(self._observe(), *playing) if playing else self._observe()
            result = plan(seen, playbook)
            self.story += [f"  refused: {reason}" for reason in result.refusals]
            self._assert_keeps_the_rules(seen, result)
            lanes = [lane for stage in result.rounds[0] for lane in stage.lanes]
            may_pause = [lane.may_pause and not index for lane in lanes for index in range(len(lane.steps))]
            for index, step in enumerate(Plan(result.rounds[:1]).steps):
                if pause_after <= 0 and may_pause[index]:
                    return self._pause(result, index, playing)
                pause_after -= 1
                if not steps or not seen.view:  # without a quorum no restart ends well, so each is undone
                    return result
                self.story.append(f"  {step.host}: {step.title}")
                self._world, steps = simulation.after(self._world, step), steps - 1
                self._assert_emulates_only_the_stored_minor()
            if len(result.rounds) == 1:
                return result

    def _pause(self, result, done, playing):
        """Clean up as the engine does. What is left must be fit to stay, and be within the approval."""
        self.story.append("  paused")
        leftovers = {}
        for step in result.steps[:done]:
            leftovers.update({step.leaves.name: step.leaves} if step.leaves else {})
            leftovers.pop(step.clears, None)
        for step in (step for leftover in leftovers.values() for step in leftover.undo):
            self._world = simulation.after(self._world, step)
        self._assert_tidy(but=self._world.intent.remove)
        rest = plan(w.limited(self._observe(), *playing) if playing else self._observe(), "cluster")
        assert rest.steps, rest.refusals
        assert approvals.beyond(approvals.scope_of(self._world, result), range(done), rest) == []
        return result

    def _assert_emulates_only_the_stored_minor(self):
        hosts = [host for host in self._world.control_planes if host.alias in self._world.view.nodes]
        found = [each for host in hosts for each in host.facts.components.values()]
        assert {each.version[:2] for each in found if each.trial} <= {self._world.view.stored.version[:2]}

    def _assert_tidy(self, but=()):
        nodes = self._world.view.nodes.values()
        assert not any(node.taints or (node.cordoned_by_us and node.name not in but) for node in nodes)

    def _assert_keeps_the_rules(self, seen, result):
        assert not (self._dead | self._mute) & {step.host for step in result.steps}, "unknown is not down"
        if result.steps and seen.view:
            rules.assert_within_budget(seen, result)
            cluster = rules.Cluster(replace(self._world, view=seen.view))
            for wave in result.waves:
                cluster.take(wave)

    def _assert_matches_the_inventory(self):
        intent, view = self._world.intent, self._world.view
        hosts = [host for host in self._world.hosts if host.alias not in intent.remove]
        assert sorted(view.nodes) == [host.alias for host in hosts]
        assert sorted(member.name for member in view.etcd) == [host.alias for host in hosts if host.control_plane]
        assert not simulation.is_full(self._world)
        assert not view.leftover_tokens
        self._assert_tidy()
        tried = intent.version if intent.upgrade_trial and intent.version[:2] > view.stored.version[:2] else None
        assert (
            view.stored.version[:2] == (1, intent.version.minor - 1) if tried else view.stored.version == intent.version
        )
        assert (view.stored.state.trial and view.stored.state.trial.to) == (tried and str(tried))
        for name, component in ((name, each) for host in hosts for name, each in host.facts.components.items()):
            wanted = w.tree(name, intent.cluster_configuration, intent.kubelet_configuration)
            assert (component.version, component.trial) == (view.stored.version, tried if "kube-" in name else None)
            assert [dig(component.live, *path) for path in (["flags", "v"], ["maxPods"])] == [
                dig(wanted, *path) for path in (["flags", "v"], ["maxPods"])
            ]
