-- One row per summary or narrative from git that a language model has rewritten.
select facts_hash, model, rewritten from _kept.rewrites
where rewritten is not null
