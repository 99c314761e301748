"""How stages become Ansible tasks."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.layout import Layout
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.planning import lay_out_upgrade
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.test_safety import worlds


@pytest.mark.parametrize("limit", ["1", "7", "100%"])
def test_tasks_do_not_grow_with_the_workers_and_forks_grow_in_step_with_them(limit):
    (_, few, few_forks), (_, many, many_forks) = (lay_out_upgrade(workers, limit) for workers in (20, 200))
    assert few == many <= 40
    assert many_forks <= 10 * few_forks


@given(worlds(), st.randoms(), st.booleans())
def test_as_ansible_takes_the_tasks_every_step_comes_once_and_after_what_it_needs(world, random, hooks):
    for host in world.hosts if hooks else []:
        world = w.with_intent(world, host.alias, hooks={"before_change": ["a.yml"], "after_change": ["b.yml"]})
    result, playing = plan(world, "cluster"), [host.alias for host in world.hosts if host.in_play]
    random.shuffle(playing)
    layout = Layout(playing, len(result.steps)).add(result.stages)
    stage_of = [index for index, stage in enumerate(result.stages) for lane in stage.lanes for _step in lane.steps]

    done, begun = [], set()
    for task in layout.tasks:
        work = layout.work[task["wave"]]
        assert set(work) <= set(playing)
        steps = []
        for key in (item["step"] for host in playing for item in work.get(host, []) if "step" in item):
            # The first item of a step with hooks only begins it.
            steps += [key] if key in begun or not layout.entries[key].step.hook else []
            begun.add(key)
        if task["width"] > 1:
            assert len({stage_of[int(key) - 1] for key in steps}) <= 1
        for key in steps:
            entry = layout.entries[key]
            assert task["width"] <= result.stages[stage_of[int(key) - 1]].width
            assert set([entry.follows] if entry.follows else layout.barriers[entry.barrier]) <= set(done)
            done.append(key)
    assert sorted(map(int, done)) == list(range(1, len(result.steps) + 1))
    assert [stage_of[int(key) - 1] for key in done] == stage_of
