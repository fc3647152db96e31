-- One row per run that published. Failed runs, and those with nothing new, are in `status`.
select * from _kept.runs
