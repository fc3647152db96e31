"""Takes a forgotten name out of what is not the person's own: lists, prose and rejected text."""

from profilehouse.transforms.people.erasure import BLANK, Erasures
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.kept import texts_of
from profilehouse.warehouse.scripts import script

_PASSAGES_AT_ONCE = 50_000


def blank_captures(draft: Connection, erasures: Erasures, capture_ids: list[int]) -> bool:
    """Leaves the changed captures in the temporary table `edits`, and says if there are any."""
    put_ids(draft, "checked", capture_ids)
    dropped = _rejected_with_a_name(draft, erasures)
    edits = _blank_member_lists(draft, erasures) | dict.fromkeys(dropped, BLANK)
    put_ids(draft, "dropped", dropped)
    put_rows(draft, "edits", edits.items(), capture_id="bigint", skeleton="varchar")
    if edits:
        draft.execute(script("load/blank"))
        draft.execute(script("load/unused_passages"))
    return any([_blank_prose(draft, erasures), _blank_problems(draft, erasures), edits])


def _blank_prose(draft: Connection, erasures: Erasures) -> bool:
    """A passage keeps its id, so the same page is not stored again when it comes again."""
    import polars as pl

    from profilehouse.transforms.people import name_forms

    query = """
        select passage_id, passage from _kept.passages where passage_id in (
            select unnest(passage_ids) from _kept.captures semi join checked using (capture_id)
        )
    """
    living = column_of(draft, "select distinct name from _parsed.contributors")
    edits: list[tuple[int, str]] = []
    for batch in map(pl.DataFrame, draft.sql(query).to_arrow_reader(_PASSAGES_AT_ONCE)):
        names = name_forms.forgotten_names_in(batch["passage"], erasures)
        forms = name_forms.NameForms(name_forms.without_namesakes(names, living))
        blanked = forms.blanked(batch["passage"])
        edits += batch.with_columns(blanked).filter(blanked != batch["passage"]).rows()
    put_rows(draft, "named_passages", edits, id="bigint", new="varchar")
    draft.execute(
        "update _kept.passages set passage = new from named_passages where passage_id = id"
    )
    return bool(edits)


def _blank_member_lists(draft: Connection, erasures: Erasures) -> dict[int, str]:
    """It works from the text, because a list that is cut gives no rows but still holds names."""
    draft.execute(script("load/network_lines"))
    lines = column_of(draft, "select distinct line from network_lines")
    named = [line for line in lines if erasures.blank_member(line) != line]
    put_rows(draft, "named_lines", zip(named), line="varchar")
    members = {line.removesuffix("Member").rstrip() for line in named}
    blanked = ((name, erasures.blank_member(name)) for name in members)
    put_rows(draft, "blanked_members", blanked, member="varchar", blanked="varchar")
    query = """
        select capture_id, skeleton from _kept.captures
        semi join (from network_lines semi join named_lines using (line)) using (capture_id)
    """
    return {
        capture: erasures.blank_members(text) for capture, text in draft.execute(query).fetchall()
    }


def _rejected_with_a_name(draft: Connection, erasures: Erasures) -> list[int]:
    """Nothing says where the person's part of such a text ends, so all of it goes."""
    query = """
        select capture_id from _parsed.outcomes semi join checked using (capture_id)
        where status = 'rejected'
    """
    texts = texts_of(draft, column_of(draft, query))
    return [capture for capture, text in texts.items() if erasures.is_named_in(text)]


def _blank_problems(draft: Connection, erasures: Erasures) -> bool:
    """The reason for a rejection can quote the file."""
    problems = column_of(draft, "select distinct problem from _kept.files where problem not null")
    named = [(text, erasures.blank_names(text)) for text in problems if erasures.is_named_in(text)]
    put_rows(draft, "named_problems", named, old="varchar", new="varchar")
    draft.execute("update _kept.files set problem = new from named_problems where problem = old")
    return any(old != new for old, new in named)
