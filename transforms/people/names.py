"""How names are compared."""

from profilehouse.transforms.people.bots import is_bot

__all__ = ["is_bot", "name_key"]


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())
