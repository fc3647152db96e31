-- The tables that version 2 of the reading adds. schemas/git says what the columns mean.
create table _kept.reading_tags (
    repo_key varchar,
    tag varchar,
    sha varchar,
    tagged_at timestamp,
    tagger_key varchar,
    author_key varchar,
    is_in_subject boolean
);

create table _kept.reading_owners (
    repo_key varchar,
    source varchar,
    syntax varchar,
    section integer,
    line integer,
    pattern varchar,
    is_exclusion boolean,
    position integer,
    account varchar,
    identity_key varchar
);
