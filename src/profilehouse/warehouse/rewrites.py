"""The texts that a language model is asked for, and those that it gave.

Each is kept under a hash of its plain text. So it lasts as long as some person's facts give that
text, and goes with them.
"""

from collections.abc import Mapping, Sequence
from datetime import date

from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, column_of, value_of

_TEXTS = """
    select contributor_id, null::date as month, git_summary as text from dim_contributor
    union all
    select contributor_id, month, git_narrative from fact_contributor_month
"""
_PRESENT = f"select md5(text) as facts_hash from ({_TEXTS}) where text is not null"

# One sentence is not worth asking for.
_WANTED = f"""
    select text
    from ({_TEXTS}) as texts
    inner join dim_contributor using (contributor_id)
    inner join fact_person_status using (contributor_id)
    anti join (from _kept.rewrites where model = $1) on md5(text) = facts_hash
    where contains(text, '. ') and not is_bot
        and (month is null or month >= date_trunc('month', coalesce($2::date, lately_since)))
        and (len($3::bigint[]) = 0 or list_contains($3, contributor_id))
    group by text
    order by min(month) desc nulls first, bool_or(is_active) desc, max(commits) desc, text
"""


def wanted_texts(
    connection: Connection, model: str, since: date | None = None, people: Sequence[int] = ()
) -> list[str]:
    """Summaries, then narratives from `since` on: those that the model has not been asked for."""
    return column_of(connection, _WANTED, model, since, list(people))


def known_names(connection: Connection) -> list[str]:
    return column_of(connection, "select name from dim_contributor union select repo from dim_repo")


def keep_rewrites(draft: Connection, model: str, answers: Mapping[str, str | None]) -> None:
    """Somebody may have been forgotten while the model was at work."""
    put_rows(draft, "answers", answers.items(), text="varchar", rewritten="varchar")
    draft.execute("delete from _kept.rewrites where facts_hash in (select md5(text) from answers)")
    insert = f"""
        insert into _kept.rewrites
        select md5(text), ?, rewritten from answers where md5(text) in ({_PRESENT})
    """
    draft.execute(insert, [model])


def clear_rewrites(draft: Connection) -> None:
    draft.execute("delete from _kept.rewrites")


def drop_outdated_rewrites(draft: Connection) -> None:
    if value_of(draft, "select exists (from _kept.rewrites)"):
        draft.execute(f"delete from _kept.rewrites where facts_hash not in ({_PRESENT})")
