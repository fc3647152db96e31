"""All that is known of one person."""

from profilehouse.queries.git_work import GitWork, git_work_of
from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import Profile
from profilehouse.queries.reviews import ForgeWork, forge_work_of
from profilehouse.queries.sentences import Sentence, sentences_of
from profilehouse.warehouse.connection import Connection


class PersonProfile(Profile):
    work: GitWork
    forge_work: list[ForgeWork]  # Only of the repositories whose forge was read.
    sentences: list[Sentence]  # Made from git, also for somebody who has a page.


def person_profile(connection: Connection, contributor_id: int) -> PersonProfile:
    (profile,) = profiles_of(connection, [contributor_id])
    (work,) = git_work_of(connection, [contributor_id]).values()
    sentences = sentences_of(connection, contributor_id)
    (on_forges,) = forge_work_of(connection, [contributor_id]).values()
    return PersonProfile(**dict(profile), work=work, forge_work=on_forges, sentences=sentences)
