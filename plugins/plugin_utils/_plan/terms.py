"""What a plan must say beside its steps, since it changes what they do: overrides, sources and the hooks' content."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...module_utils._actions.action import Action
from ...module_utils._actions.addons import DeliverAddons
from ...module_utils._base.text import listing
from ...module_utils._base.urls import without_password
from .._model.world import World
from .addons.delivery import manifests_ref
from .plan import Plan, Step


def _terms(action: Action | None) -> Iterator[str]:
    if getattr(action, "bypass_budgets", False):
        yield "Drains bypass PodDisruptionBudgets."
    if getattr(action, "delete_unmanaged", False):
        yield "Drains delete pods that nothing would recreate."
    if waived := sorted(set(getattr(action, "waived", ()))):
        yield f"Proof {listing(waived, len(waived))} is waived."
    if ignored := sorted(set(getattr(action, "registration", {}).get("ignorePreflightErrors", ()))):
        yield f"kubeadm ignores preflight check {listing(ignored, len(ignored))}."
    if source := getattr(action, "source", None):
        if source.method == "binaries":
            yield f"Kubernetes comes as binaries from {source.binaries_url}."
        else:
            key = f", signed with {source.key_url}" if source.key_url else ""
            old = ", old signatures too" if source.old_signatures else ""
            yield f"Kubernetes comes as packages from {source.packages_url}{key}{old}."
    if runtime := getattr(action, "runtime", None):
        yield f"containerd comes from {runtime.containerd_url}, and runc from {runtime.runc_url}."
    if isinstance(name := getattr(action, "round", None), str):
        yield f"The round of maintenance is named {name}."
    if isinstance(action, DeliverAddons) and action.charts:
        yield f"Helm comes from {action.mirror}."


def add(plan: Plan, world: World) -> None:
    """Name the terms and each hook's content. A hook that Ansible could not load would end the play half-way."""

    def with_contents(step: Step) -> Step:
        if not step.hook:
            return step
        files = [world.hook_files[path] for path in step.hook.files if path in world.hook_files]
        plan.refusals += [file.problem for file in files if file.problem and file.problem not in plan.refusals]
        contents = tuple(f"{file.name} (content {file.digest})" for file in files)
        reason = "; ".join(filter(None, [step.reason, ", ".join(contents)]))
        return replace(step, hook=step.hook._replace(contents=contents), reason=reason)

    if world.hook_files:
        plan.revise(with_contents)
    plan.terms = list(dict.fromkeys(without_password(line) for step in plan.steps for line in _terms(step.action)))
    if world.manifests_digest:
        plan.meanings[manifests_ref(world.intent.manifests)] = world.manifests_digest
