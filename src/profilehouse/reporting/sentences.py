"""Sentences as HTML, with links to their commits. A report has too many of them for a template."""

import re
from collections.abc import Mapping
from datetime import date
from html import escape

from markupsafe import Markup

from profilehouse.queries.commit_log import CitingSentence
from profilehouse.queries.profile_records import WorkMonth
from profilehouse.reporting.fragments import counted, month

_CODE = re.compile("`([^`]+)`")


def prose(text: str) -> Markup:
    """Backticks mark code."""
    return Markup(_prose(text))


def _prose(text: str) -> str:
    text = escape(text)
    return _CODE.sub(r"<code>\1</code>", text) if "`" in text else text


def behind(href: str, commits: int) -> Markup:
    """A sentence's link to its commits."""
    return Markup(_behind(href, commits))


def _behind(href: str, commits: int) -> str:
    label = counted(commits, "commit")
    names = f'data-label="{label}" aria-label="{label} behind this sentence"'
    return f'<a class="behind" href="{escape(href)}" {names}></a>'


def told(person: int, text: str, model: str | None, cited: list[CitingSentence] | None) -> Markup:
    """What the rules wrote, each sentence with its commits. A model's text comes before it."""
    return Markup(_told(person, text, model, cited))


def _told(person: int, text: str, model: str | None, cited: list[CitingSentence] | None) -> str:
    href = f"../commits.html?person={person:d}&sentence="
    sentences = [
        _prose(sentence) + (_behind(href + key, commits) if commits else "")
        for sentence, key, commits in cited or ()
    ]
    html = f'<p class="prose">{" ".join(sentences) or _prose(text)}</p>'
    if model:
        facts = f"<summary>Rewritten by {escape(model)}, from these facts</summary>{html}"
        html = f'<p class="prose">{_prose(text)}</p><details>{facts}</details>'
    return html


def narratives(
    person: int, rows: list[WorkMonth], cited: Mapping[date | None, list[CitingSentence]]
) -> Markup:
    """A work history from git, in which each month opens its commits."""
    items = []
    for row in rows:
        href = f"../commits.html?person={person:d}&amp;month={row.month.isoformat()[:7]}"
        text = row.narrative
        html = _told(person, text, row.narrative_model, cited.get(row.month)) if text else ""
        items.append(_month(f'<a href="{href}">{month(row.month)}</a>', row, html))
    return Markup(f'<ol class="history">{"".join(items)}</ol>')


def page_narratives(rows: list[WorkMonth]) -> Markup:
    missing = '<p class="muted">The narrative is missing.</p>'
    texts = (row.narrative and f'<p class="prose">{escape(row.narrative)}</p>' for row in rows)
    items = [
        _month(month(row.month), row, text or missing)
        for row, text in zip(rows, texts, strict=True)
    ]
    return Markup(f'<ol class="history">{"".join(items)}</ol>')


def _month(heading: str, row: WorkMonth, html: str) -> str:
    agent = f" · {row.agent_commits:,} by an agent" if row.agent_commits else ""
    features = f" · {counted(row.features, 'feature')}" if row.features != 0 else ""
    amounts = f"{counted(row.commits, 'commit')}{agent}{features}"
    return f"<li><h3>{heading} <span>{amounts}</span></h3>\n<div>{html}</div></li>\n"
