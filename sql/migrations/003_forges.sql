-- What forges know of each repository. schemas/forge/facts.py says what the columns mean.
create table _kept.forge_repository (
    repo_key varchar,
    repo varchar,
    host varchar,
    path varchar,
    default_branch varchar,
    read_at timestamp,
    digest varchar,
    is_complete boolean,
    since timestamp,
    resume varchar,
    unlisted integer
);

create table _kept.forge_accounts (
    repo_key varchar,
    account_key varchar,
    account varchar,
    login varchar,
    name varchar,
    address_keys varchar[]
);

create table _kept.forge_items (
    repo_key varchar,
    kind varchar,
    number integer,
    account_key varchar,
    title varchar,
    labels varchar[],
    state varchar,
    opened_at timestamp,
    updated_at timestamp,
    closed_at timestamp,
    is_draft boolean,
    merged_at timestamp,
    merger_key varchar,
    merge_sha varchar,
    base_branch varchar,
    lines_added integer,
    lines_deleted integer
);

create table _kept.forge_events (
    repo_key varchar,
    kind varchar,
    number integer,
    position integer,
    event varchar,
    account_key varchar,
    happened_at timestamp,
    verdict varchar,
    is_dismissed boolean
);

create table _kept.forge_commits (
    repo_key varchar,
    number integer,
    position integer,
    sha varchar,
    identity_key varchar,
    address_key varchar,
    account_key varchar,
    authored_at timestamp,
    subject_key varchar,
    is_carried boolean
);
