-- Keeps the rows in `new_roster` under the decision's number. Their addresses are hashed already.
insert into _kept.roster by name
select
    getvariable('decision_id') as decision_id,
    line,
    list_sort(list_distinct(addresses)) as address_keys,
    list_sort(list_transform(logins, lambda login: md5(lower(login)))) as login_keys,
    _kept.roster_name_key(name) as name_key,
    organization,
    team,
    first_day::date as first_day,
    last_day::date as last_day
from new_roster
