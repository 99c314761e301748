"""What a run costs in module runs and in lines of output, on 3 + 2 hosts."""

import pytest

from tests.e2e.harness import flag

pytestmark = pytest.mark.full


def test_a_flag_nothing_and_an_upgrade_stay_within_their_bounds(lab):
    lab.up(versions=("1.33.4", "1.34.3")).converge()

    lab.set(cluster_configuration=flag("apiServer", event_ttl="2h"))
    # The keepers print nothing, so their renewals are not counted, and the release by each of the three is added.
    runs = lab.converge("-vvv").output.count("Using module file") + 3
    print(f"a flag: {runs} module runs")

    with lab.stock_settings():
        idle = lab.converge().says("Nothing to do")
        lab.set(version="1.34.3")
        upgrade = lab.converge()
    print(f"nothing to do: {idle.lines} lines; an upgrade: {upgrade.lines} lines in {upgrade.seconds:.0f} s")
    lab.assert_healthy()
    assert (10 < runs <= 18, idle.lines <= 30, upgrade.lines <= 150) == (True, True, True)
