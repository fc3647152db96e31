-- What tells a rewritten history from a clone that is behind, and where a repository is on the web.
alter table _kept.reading_repository add column clone_key varchar;
alter table _kept.reading_repository add column former_heads varchar[];
alter table _kept.reading_repository add column remote_head varchar;
alter table _kept.reading_repository add column url varchar;
