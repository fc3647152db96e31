-- The kept inputs. Everything else in the warehouse is derived from these.
create schema _kept;

create table _kept.settings (name varchar not null, value varchar);

-- One row per distinct text. Its summary and narratives stand once, in passages.
create table _kept.captures (  -- noqa: PRS
    capture_id bigint not null,
    run_id integer not null,
    content_hash varchar not null,
    skeleton varchar not null using compression zstd,
    passage_ids bigint[] not null
);

create table _kept.passages (
    passage_id bigint not null,
    passage varchar not null using compression zstd
);

-- One row per address and time that a capture was supplied with.
create table _kept.sightings (
    capture_id bigint not null,
    url varchar,
    captured_at timestamp,
    repo_commits bigint
);

-- One row per file, archive member or crawl row, as last seen.
create table _kept.files (
    path varchar not null,
    container varchar not null,
    stamp varchar,
    capture_id bigint,
    problem varchar,
    note varchar,
    layout varchar,
    is_forgotten boolean not null
);

-- An id belongs to whoever has its capture, so it follows that capture through any regrouping.
create table _kept.contributor_ids (contributor_id bigint not null, capture_id bigint);

create table _kept.repo_ids (repo_id bigint not null, lower_repo varchar);

create table _kept.decisions (
    decision_id integer not null,
    kind varchar not null,
    contributor_id bigint not null,
    other_contributor_id bigint,
    capture_ids bigint[] not null,
    other_capture_ids bigint[] not null,
    organization varchar,
    decided_at timestamp not null,
    undone_at timestamp
);

-- One JSON record of salted hashes and counts per forgotten capture.
create table _kept.erasures (record varchar not null);

-- When forgotten git profiles were read, so that an earlier reading does not count again.
create table _kept.erased_readings (repo_key varchar not null, read_at timestamp not null);

create table _kept.runs (
    run_id integer not null,
    command varchar not null,
    started_at timestamp not null,
    finished_at timestamp not null,
    files integer not null,
    loaded integer not null,
    partial integer not null,
    duplicate integer not null,
    rejected integer not null,
    forgotten integer not null,
    new_captures integer not null,
    new_contributors integer not null
);
