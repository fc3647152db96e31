-- Fails with each table of kept inputs in which a key stands twice.
select '_kept.captures' as fault from _kept.captures group by content_hash having count(*) > 1
union all
select '_kept.files' as fault from _kept.files group by path having count(*) > 1
