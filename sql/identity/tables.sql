-- What comparing the captures of each name found. Only names that a run touches are compared again.
create table _parsed.groups (
    capture_id bigint not null,
    group_id bigint not null,
    is_start_of_another boolean not null,
    is_outgrown boolean not null
);

create table _parsed.doubts (
    capture_id bigint not null,
    other_capture_id bigint not null,
    reason varchar not null
);

-- Addresses that carry the pages of several people.
create table _parsed.shared_urls (url varchar not null, names bigint not null);

create table _parsed.identity_owners (
    repo_key varchar not null,
    identity_key varchar not null,
    contributor_id bigint not null,
    is_present boolean not null
);
