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
