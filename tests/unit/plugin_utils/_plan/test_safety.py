"""Whatever the cluster and the inventory, a plan is refused or is safe at every step."""

from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import (
    DrainNodes,
    SteerPods,
    UncordonNodes,
    UpdateNodes,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import (
    IssueCredentials,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.rules import Cluster, assert_within_budget, running_api_servers


@st.composite
def worlds(draw, limits=True):
    control_planes, workers, minor = draw(st.integers(1, 5)), draw(st.integers(0, 4)), draw(st.integers(29, 33))
    aliases = [*(f"cp{n + 1}" for n in range(control_planes)), *(f"w{n + 1}" for n in range(workers))]
    some = st.lists(st.sampled_from(aliases), max_size=2, unique=True)
    world = w.cluster(
        control_planes,
        workers,
        running=f"1.{minor}.4",
        kubelets={alias: f"1.{minor - draw(st.integers(0, 2))}.4" for alias in draw(some)},
        stored={"etcd": {"local": {"imageTag": "3.5.21-0"}}},
        version=Version(1, draw(st.sampled_from([minor, minor, minor + 1, 34])), 4),
        upgrade_path=tuple(Version(1, each, 4) for each in range(29, 35)),
        cluster_configuration=draw(st.sampled_from([{}, w.flags(v="2"), w.flags("etcd", x="1")])),
        kubelet_configuration=draw(st.sampled_from([{}, {"maxPods": 9}])),
        remove=tuple(sorted(draw(some))),
        workers_skip_hops=draw(st.booleans()),
        max_unavailable=draw(st.sampled_from(["1", "2", "100%"])),
    )
    for alias in draw(st.just([]) | some):
        world = w.dead(world, alias)
    for alias in draw(st.lists(st.sampled_from(["cp0", "cp6", "w9"]), unique=True)):
        world = w.with_host(world, w.blank(alias))
    limit = draw(st.none() | st.lists(st.sampled_from([host.alias for host in world.hosts]), min_size=1))
    return w.limited(world, *limit) if limit and limits else world


@settings(max_examples=400)
@given(
    worlds(),
    st.just("cluster") | st.sampled_from(["init", "join", "load_balancer", "node", "reconfigure", "remove", "upgrade"]),
)
def test_no_step_breaks_quorum_or_skew(world, operation):
    result = plan(world, operation)
    assert not (result.refusals and result.waves)
    cluster = Cluster(world)
    for wave in result.waves:
        cluster.take(wave)
    silent = {host.alias for host in world.hosts if host.problem}
    assert not silent & {step.host for step in result.steps}


def follow(world, stop_after=None):
    """One run, which is killed after some steps. Returns the plan and what it leaves."""
    world = simulation.observed_again(world)
    result, rules = plan(world, "cluster"), Cluster(world)
    for wave in result.waves:
        rules.take(wave)
    for step in result.steps[:stop_after]:
        world = simulation.after(world, step)
    return result, world


def essence(world):
    """What runs, what is stored, and what is left over."""
    files = {
        (host.alias, name): (component.version, component.live)
        for host in world.hosts
        for name, component in (host.facts.components if host.observed else {}).items()
    }
    view = world.view
    members = sorted(member.name for member in view.etcd)
    return files, view.stored.cluster, view.stored.kubelet, view.nodes, members, view.leftover_tokens


# Shrinking whole clusters takes minutes.
@settings(phases=[Phase.generate])
@given(worlds(limits=False), st.lists(st.floats(0, 1), min_size=1, max_size=3))
def test_runs_killed_after_any_step_end_where_one_whole_run_does(world, moments):
    whole, goal = follow(world)
    assume(not whole.refusals)
    for moment in moments:
        world = follow(world, int(moment * len(follow(world)[0].steps)))[1]

    last, world = follow(world)

    assert last.refusals == []
    assert w.outline(follow(world)[0]) == []
    assert essence(world) == essence(goal)
    assert not set(world.intent.remove) & set(goal.view.nodes)
    assert set(running_api_servers(goal).values()) <= {world.intent.version}


@given(worlds())
def test_whatever_a_step_leaves_is_cleared_later_and_has_an_undo(world):
    left = set()
    for step in plan(world, "cluster").steps:
        assert step.leaves or not isinstance(step.action, DrainNodes | IssueCredentials)
        if step.leaves:
            assert step.leaves.undo
            # A taint goes from each node with its cordon, or with the node.
            left.update(step.action.nodes if isinstance(step.action, SteerPods) else [step.leaves.name])
        left.discard(step.clears)
        left.difference_update(step.action.nodes if isinstance(step.action, UncordonNodes) else ())
        left.difference_update(step.action.delete if isinstance(step.action, UpdateNodes) else ())
    assert left == set()


@st.composite
def kubelet_rollouts(draw):
    """With enough workers, and enough of them out, for the limit to matter."""
    workers = draw(st.integers(3, 8))
    limit = draw(st.sampled_from(["1", "2", "3", "50%"]))
    world = w.cluster(1, workers, kubelet_configuration={"maxPods": 9}, max_unavailable=limit)
    for number in draw(st.sets(st.integers(1, workers), max_size=2)):
        world = w.dead(world, f"w{number}")
    return world


@given(worlds() | kubelet_rollouts())
def test_no_more_workers_are_out_than_the_inventory_allows(world):
    assert_within_budget(world, plan(world, "cluster"))


@given(worlds(), st.randoms())
def test_the_order_of_nodes_and_members_does_not_matter(world, random):
    nodes, members = list(world.view.nodes.items()), list(world.view.etcd)
    random.shuffle(nodes)
    random.shuffle(members)
    shuffled = replace(world, view=replace(world.view, nodes=dict(nodes), etcd=members))
    result = plan(world, "cluster")
    assert plan(shuffled, "cluster").digest == result.digest
    assert (result.digest == Plan().digest) == (not result.steps)
