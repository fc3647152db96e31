"""The sources, in the order in which they are staged and loaded."""

from profilehouse.pipeline.forge.source import FORGE
from profilehouse.pipeline.git.source import GIT
from profilehouse.pipeline.pages.source import PAGES

SOURCES = (PAGES, GIT, FORGE)
