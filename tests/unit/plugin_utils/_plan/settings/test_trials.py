"""Which node is the first to try a change."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w


@pytest.mark.parametrize(("down", "proves"), [(layout.CONTROLLER_MANAGER, True), (layout.API_SERVER, False)])
def test_a_node_that_lacks_only_a_controller_proves_the_change_that_repairs_it(down, proves):
    world = w.cluster(cluster_configuration=w.flags("controllerManager", v="2"))
    running = [pod for pod in layout.STATIC_PODS if pod != down]
    world = w.with_facts(world, "cp2", processes=running, api_ready=layout.API_SERVER in running)
    step = w.doing(plan(world, "cluster"), ChangeNode)[0]
    assert (step.host, step.action.repair, step.action.first) == ("cp2", True, proves)
