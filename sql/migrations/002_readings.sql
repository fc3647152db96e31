-- Each repository's newest reading. schemas/git/reading.py says what the columns mean.
create table _kept.reading_repository (
    version integer,
    repo varchar,
    repo_key varchar,
    read_at timestamp,
    digest varchar,
    people_digest varchar,
    head varchar,
    is_shallow boolean,
    since date,
    until date,
    undated_commits integer,
    missing_files varchar[]
);

create table _kept.reading_commits (
    repo_key varchar,
    sha varchar,
    position integer,
    is_merge boolean,
    commit_key varchar,
    files_key varchar,
    authored_at timestamp,
    day date,
    committed_at timestamp,
    message varchar,
    is_ignored_revision boolean,
    has_all_changes boolean,
    faults varchar[]
);

create table _kept.reading_parents (
    repo_key varchar,
    sha varchar,
    parent_number integer,
    parent_sha varchar
);

create table _kept.reading_identities (
    repo_key varchar,
    identity_key varchar,
    name varchar,
    address_key varchar,
    domain varchar,
    mailbox_key varchar,
    mailbox_word_keys varchar[],
    handle_key varchar,
    handle_letters_key varchar,
    handle_length bigint,
    login varchar,
    account varchar,
    is_placeholder boolean,
    proper_name varchar,
    proper_domain varchar,
    address_keys varchar[]
);

create table _kept.reading_commit_people (
    repo_key varchar,
    sha varchar,
    identity_key varchar,
    credit varchar,
    position integer
);

create table _kept.reading_file_changes (
    repo_key varchar,
    sha varchar,
    parent_number integer,
    path varchar,
    old_path varchar,
    old_blob varchar,
    new_blob varchar,
    mode varchar,
    lines_added integer,
    lines_deleted integer,
    hunks integer[],
    content_language varchar,
    is_generated boolean,
    source_added integer,
    source_deleted integer,
    imports varchar[]
);

create table _kept.reading_files (
    repo_key varchar,
    path varchar,
    blob varchar,
    mode varchar,
    dependencies varchar[]
);

create table _kept.reading_attributes (
    repo_key varchar,
    path varchar,
    attribute varchar,
    value varchar
);

-- One row per repository and identity that has been an author, a co-author or a reviewer there.
create table _kept.reading_captures (
    capture_id bigint not null,
    run_id integer not null,
    repo_key varchar not null,
    identity_key varchar not null
);

-- One row per commit of a reading, with the run that first loaded it.
create table _kept.reading_arrivals (
    repo_key varchar not null,
    sha varchar not null,
    run_id integer not null
);
