"""A plan file's content. The Markdown is judged by what a CommonMark parser makes of it."""

import json
import re
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan, Step
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report.plans import ClusterPlan, as_json, as_markdown
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.manual import snippets, text_of
from tests.unit.plugin_utils._plan import worlds as w

PIECES = ["```", "````", "`", "~~~", "\n", "\r", "\u2028", " ", "<b>", "<!--", "@team", "#12", "/merge", ">>>", "|"]
TEXTS = st.lists(st.sampled_from([*PIECES, "[a](b)", "\x1b[2J", "\u202e", "\udc80", "+", "é"]), max_size=8).map("".join)


def entry(result, name="prod", code="prod-1"):
    return ClusterPlan(name, "cluster").with_plan(result, code, Secrets())


def made(steps=1, lines=1, line="+ a: b", **fields):
    result = Plan(**fields)
    for number in range(steps):
        diff = (f"+ /etc/{number}", *(f"    {line} {each}" for each in range(lines)))
        result.add(Step(f"w{number}", None, title=f"change {number}", diff=diff))
    return result


def outside_code(text):
    tokens = [each for token in MarkdownIt().parse(text) for each in [token, *(token.children or [])]]
    return [(each.type, each.content if each.type == "text" else "") for each in tokens]


@settings(max_examples=60)
@given(TEXTS)
def test_whatever_a_user_writes_stays_in_code(text):
    def page(word):
        result = Plan(warnings=[word], pending=[word], terms=[word])
        result.add(Step(word, None, title=word, reason=word, diff=(word, f"    +{word}")))
        return as_markdown([entry(result, "", word), ClusterPlan(word, "cluster").with_refusals([word], Secrets())])

    written = page(f"{text}x{text}")
    assert outside_code(written) == outside_code(page("a"))
    assert not re.search(r"^(/|>>>)", written, re.MULTILINE)
    assert written.replace("\n", "").isprintable()


def test_a_plan_that_fits_is_whole_and_its_signs_colour_it():
    written = as_markdown([entry(made(lines=200, terms=["Drains bypass PodDisruptionBudgets."]))])
    assert re.search(r"^\+ +a: b 199$", written, re.MULTILINE) and "Drains bypass" in written
    assert "JSON plan" not in written


@pytest.mark.parametrize(
    ("size", "note", "kept"),
    [
        ({"steps": 2, "lines": 3000}, "Long diffs", "(2941 more lines)"),
        ({"steps": 200, "lines": 30}, "The diffs are left out", "change 199"),
        ({"steps": 1, "line": "é" * 40_000}, "The diffs are left out", "change 0"),
        ({"steps": 2500}, "of 2500 lines are shown", "change 1000"),
        ({"warnings": ["w" * 70_000]}, "Long ones end early", "change 0"),
    ],
)
def test_a_large_plan_fits_a_comment_and_says_what_it_lacks(size, note, kept):
    one = entry(made(**size, terms=["Drains bypass PodDisruptionBudgets."]))
    written = as_markdown([one, entry(made(line="+ the last"), "small")])
    assert len(written.encode()) <= 60_000
    assert all(each in written for each in (note, kept, one.digest, "Drains bypass", "the last"))
    assert len(json.loads(as_json([one]))["clusters"][0]["steps"]) == size.get("steps", 1)


def test_the_count_of_lines_shown_is_true():
    written = as_markdown([entry(made(steps=2500))])
    assert int(re.search(r"Only (\d+) of", written)[1]) == written.count(": change ") > 1500


def test_of_many_clusters_those_with_nothing_to_do_are_left_out_first():
    lists = dict.fromkeys(("warnings", "terms", "pending"), ("é" * 500,) * 3)
    busy = replace(entry(made(steps=50, **lists)), name="n" * 63)
    written = as_markdown([*[entry(Plan(), "idle")] * 300, *[busy] * 41])
    assert len(written.encode()) <= 60_000 and "idle" not in written and "1 planned, 300 unchanged" in written


def test_nodes_that_get_the_same_change_share_its_lines_and_are_all_named():
    written = as_markdown([entry(plan(w.cluster(3, 40, kubelet_configuration={"maxPods": 99}), "cluster"))])
    assert 1 <= written.count("kubelet maxPods") <= 5
    assert all(re.search(rf"\bw{number}\b", written) for number in range(1, 41))


def test_the_manual_shows_the_real_fields():
    example = json.loads(snippets("review.md", "json")[0])
    real = json.loads(as_json([entry(made())]))

    def shape(data):
        (cluster,) = data["clusters"]
        return data["version"], [
            {key: type(item) for key, item in each.items()} for each in (cluster, *cluster["steps"])
        ]

    assert shape(example) == shape(real)
    table = " ".join(re.findall(r"^\| (`.*?) \|", text_of("review.md"), re.MULTILINE))
    assert set(re.findall(r"\w+", table)) == set(real["clusters"][0])
