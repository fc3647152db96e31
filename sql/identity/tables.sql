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
