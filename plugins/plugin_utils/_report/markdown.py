"""Markdown that fits a pull request's comment. Users' text goes only into code, where nothing is a tag or a mention."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

# GitHub takes 65,536 characters. The rest is for what a pipeline adds.
MOST_BYTES = 60_000
_LONGEST_NAME, _LONGEST_CUT_LINE = 80, 400


class Quotation(NamedTuple):
    title: str
    # The text, and then shorter ones. Each comes with a note of what it lacks.
    forms: Sequence[tuple[str, str]]
    is_diff: bool = False


def name(text: str) -> str:
    plain = re.sub(r"[^\w.\[\]-]", "?", text, flags=re.ASCII)
    return f"`{plain[:_LONGEST_NAME]}{'…' * (len(plain) > _LONGEST_NAME)}`"


def comment(parts: Sequence[str | Quotation], where_the_rest_is: str) -> str:
    """Join our own Markdown and the quotations. Those share the room equally, and short ones pass theirs on."""
    texts = {index: part for index, part in enumerate(parts) if isinstance(part, str)}
    room = MOST_BYTES - sum(map(_size, texts.values())) - 2 * len(parts)
    quotations = [(index, part) for index, part in enumerate(parts) if isinstance(part, Quotation)]
    for done, (index, quotation) in enumerate(sorted(quotations, key=lambda each: len(each[1].forms[0][0]))):
        texts[index] = _fitted(quotation, room // (len(quotations) - done), where_the_rest_is)
        room -= _size(texts[index])
    return "\n\n".join(texts[index] for index in range(len(parts))) + "\n"


def _size(text: str) -> int:
    return len(text.encode())


def _line(line: str, is_diff: bool) -> str:
    """Indent by four, so that no line can end the fence or be a command to GitLab. A diff's sign goes in front."""
    if not line.isprintable():
        line = "".join(each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in line)
    signed = re.match(r" {7,}([+-])", line) if is_diff else None
    return f"{signed[1]}   {line.replace(signed[1], ' ', 1)}" if signed else f"    {line}"


def _fitted(quotation: Quotation, room: int, where_the_rest_is: str) -> str:
    def block(lines: Sequence[str], note: str) -> str:
        fenced = "\n".join([f"```{'diff' if quotation.is_diff else 'text'}", *lines, "```"])
        return f"**{quotation.title}**\n\n{fenced}" + (f"\n\n**{note.strip()} {where_the_rest_is}**" if note else "")

    for text, note in quotation.forms:
        lines = [_line(line, quotation.is_diff) for line in text.split("\n")]
        if _size(whole := block(lines, note)) <= room:
            return whole
    short = [line[:_LONGEST_CUT_LINE] + "…" * (len(line) > _LONGEST_CUT_LINE) for line in lines]
    note += " Only {} of {} lines are shown." + " Long ones end early." * (short != lines)
    room -= _size(block([], note.format(len(lines), len(lines))))
    kept = bisect_right(list(accumulate(_size(line) + 1 for line in short)), room)
    return block(short[:kept], note.format(kept, len(lines)))
