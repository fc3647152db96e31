"""A forge's tables from saved replies, with no server."""

from datetime import datetime

from profilehouse.sources.forge.github_replies import item_of
from profilehouse.sources.forge.reading import Cursor, News
from profilehouse.sources.forge.saving import with_news

HEADING = {"repo_key": "k", "repo": "acme/tide", "path": "acme/tide", "host": "github.com"}
HEADING["read_at"] = datetime(2025, 6, 1)


def facts_of(*nodes):
    """Of the items that github_server.py builds."""
    news = News(Cursor())
    for node in nodes:
        whole = {k: {"nodes": v} if isinstance(v, list) else v for k, v in node.items()}
        key = ("issue" if node["__typename"] == "Issue" else "pull", node["number"])
        news.items[key] = (HEADING["read_at"], item_of(whole, "github.com"))
    return with_news({}, news, HEADING)
