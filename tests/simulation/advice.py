"""What a person makes of a refusal's last words. It reads only the text, and fails on advice that it does not know."""

import re
from typing import NamedTuple


class Way(NamedTuple):
    """One thing that a refusal offers: a method of `Sequence` with its arguments, and the playbook to run next."""

    deed: str = ""
    subjects: tuple[str, ...] = ()
    playbook: str = ""


_NAMES = r"((?:\w+\d, )*\w+\d(?: and \w+\d)?)"
_QUOTA = r"Raise quota-backend-bytes under etcd\.local\.extraArgs,? and run the cluster playbook"


def _back(names):
    return [Way("bring_back", names)]


# Each pattern reaches to the end of the message. Its function takes the groups, as tuples of words.
_ADVICE = {
    rf"Bring {_NAMES} back\. If it is gone for good, add it to kubeadm_remove, and run the (\w+) playbook\.": (
        lambda names, playbook: [*_back(names), Way("give_up", names, *playbook)]
    ),
    rf"Bring {_NAMES} back(?: first)?\.(?: If etcd has lost its quorum for good, run restore\.)?": _back,
    rf"No control-plane host answers \({_NAMES}\).* Check that they run and that SSH reaches them, then run again\.": (
        _back
    ),
    rf"but {_NAMES} did not answer.* Bring that host back, or take it out of kube_control_plane\.": _back,
    rf"Bring {_NAMES} into the run\.": lambda names: [Way("bring_in", names)],
    rf"The kubelet of {_NAMES} is not in this run.* Bring it into the run, or remove it with kubeadm_remove\.": (
        lambda names: [Way("bring_in", names), Way("give_up", names)]
    ),
    rf"and {_NAMES} is not in this run\. Upgrade the whole control plane first\.": (
        lambda names: [Way("bring_in", names), Way("give_up", names)]
    ),
    r"must be finished on a control-plane host\. Add one to this run\.": lambda: [Way("bring_in_control_plane")],
    rf": {_NAMES} is out already.* Repair or remove that first, or raise the limit\.": (
        lambda names: [*_back(names), Way("give_up", names), Way("allow_more_out")]
    ),
    rf": {_NAMES} is out already, in zone .* Repair or remove that first\.": (
        lambda names: [*_back(names), Way("give_up", names)]
    ),
    r"Run the (\w+) playbook(?: first)?(?:, which takes .* out)?\.": lambda playbook: [Way("", (), *playbook)],
    r"Run the (\w+) or (\w+) playbook first\.": lambda *playbooks: [Way("", (), *each) for each in playbooks],
    rf"{_QUOTA}\.": lambda: [Way("raise_quota", (), "cluster")],
    rf"{_QUOTA}, or run the (\w+) playbook\.": lambda other: [Way("raise_quota", (), "cluster"), Way("", (), *other)],
    rf"Take {_NAMES} out of kubeadm_remove until etcd takes writes\.": lambda names: [Way("spare_for_now", names)],
    rf"Add a control-plane host and run the cluster playbook, or take {_NAMES} out of kubeadm_remove\.": (
        lambda names: [Way("add_control_plane", (), "cluster"), Way("spare_for_now", names)]
    ),
    rf"{_NAMES} would join with .* Upgrade the control plane first, or correct kubeadm_version\.": (
        lambda _names: [Way("bring_in_control_plane", (), "upgrade")]
    ),
    rf"{_NAMES} would join with .* Replace it in one run and upgrade in another, or leave the new hosts out with "
    r"--limit first\.": lambda _names: [Way("leave_out_new_hosts")],
    r"Delete kubeadm_upgrade_trial to finish the upgrade\.": lambda: [Way("go_on")],
    r"Choose a release of (\S+), or delete kubeadm_upgrade_trial for an upgrade that cannot be undone\.": (
        lambda series: [Way("choose", (f"{series[0]}.4",)), Way("go_on")]
    ),
    r"no downgrade to an earlier minor version\. Set it to (\S+) or later\.": lambda version: [Way("choose", version)],
    r"To go ahead, set kubeadm_confirm=(\S+)": lambda entries: [Way("consent", entries)],
}


def ways_out(refusal):
    for pattern, read in _ADVICE.items():
        if found := re.search(rf"(?:{pattern})\Z", refusal):
            return read(*(tuple(re.split(r", | and |,", group)) for group in found.groups()))
    raise AssertionError(f"No advice is understood in: {refusal}")
