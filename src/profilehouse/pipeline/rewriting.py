"""Has a language model rewrite summaries and narratives. No lock is held while it works."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Request
from profilehouse.warehouse.connection import open_read_only
from profilehouse.warehouse.rewrites import keep_rewrites, known_names


@dataclass
class Rewriting:
    answers: dict[str, str | None] = field(default_factory=dict)  # None: the plain text stays.
    error: str | None = None

    @property
    def kept(self) -> int:
        return sum(answer is not None for answer in self.answers.values())

    def request(self, asked: Request) -> Request:
        """The run that publishes the answers."""
        return Request(
            asked.warehouse,
            command="summarize",
            memory_mb=asked.memory_mb,
            wait_seconds=asked.wait_seconds,
            progress=asked.progress,
            decide=partial(keep_rewrites, model=asked.model or "", answers=self.answers),
        )


def rewrite(request: Request, texts: list[str], done: Rewriting) -> None:
    """Fills `done` as it goes, so that a fault or an interrupt loses no answer."""
    from profilehouse.sources.language_model import LanguageModel
    from profilehouse.transforms.grounding import is_grounded, name_words

    assert request.endpoint and request.model
    if not texts:
        return
    with open_read_only(request.warehouse) as connection:
        names = name_words(known_names(connection))
    request.progress.begin("Rewriting", len(texts))
    try:
        with closing(LanguageModel(request.endpoint, request.model)) as model:
            for text in texts:
                answer = model.rewrite(text)
                done.answers[text] = answer if answer and is_grounded(answer, text, names) else None
                request.progress.advance()
    except ProfilehouseError as error:
        done.error = str(error)
