-- Keeps the rows in `new_roster` under the decision's number. Their addresses are hashed already.
insert into _kept.roster by name
select
    * exclude (addresses, logins, names, marked_names),
    getvariable('decision_id') as decision_id,
    list_sort(list_distinct(addresses)) as address_keys,
    list_sort(list_distinct(list_transform(logins, lambda one: md5(lower(one))))) as login_keys,
    list_distinct(flatten(list_transform(names, lambda one: if(
        one in marked_names,
        [_kept.roster_marked_key(one), _kept.roster_marked_key(strip_accents(one))],
        [_kept.roster_name_key(one)]
    )))) as name_keys
from new_roster
