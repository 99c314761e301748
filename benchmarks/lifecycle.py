"""Building, changing and upgrading 3 + 2 prepared hosts, with plain kubeadm and with the collection in turn."""

from collections.abc import Callable, Collection

from benchmarks.figures import Figures
from benchmarks.profile import profiled
from tests.e2e import plain_kubeadm
from tests.e2e.harness import LOCAL_ENDPOINT, Lab

OLD, NEW = "1.33.4", "1.34.3"
CASES = ("build", "flag", "upgrade")


def measure(lab: Lab, figures: Figures, cases: Collection[str], *, baseline: bool) -> None:
    def converge(**variables: object) -> None:
        lab.set(**variables)
        with profiled(lab):
            lab.converge()

    works: dict[str, Callable[[], None]] = {
        "build": converge,
        "flag": lambda: converge(cluster_configuration={"apiServer": {"extraArgs": {"event-ttl": "2h"}}}),
        "upgrade": lambda: converge(version=NEW),
    }
    if baseline:
        works = {
            "build": lambda: plain_kubeadm.build(lab),
            "flag": lambda: plain_kubeadm.replace_manifests_in_turn(lab, "--event-ttl=2h"),
            "upgrade": lambda: plain_kubeadm.upgrade(lab, NEW),
        }
    lab.up(versions=(OLD, NEW))
    with figures.timing("build, s", baseline=baseline):
        works["build"]()
    for case in (case for case in CASES[1:] if case in cases):
        lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", "--namespace=kube-system", "--timeout=180s")
        endpoint = plain_kubeadm.ENDPOINT if baseline else LOCAL_ENDPOINT
        with lab.probe("w1", endpoint) as report, figures.timing(f"{case}, s", baseline=baseline):
            works[case]()
        figures.count(f"{case}, failed probe writes", len(report["failures"]), baseline=baseline)
