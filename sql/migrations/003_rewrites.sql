-- What a language model made of a summary or a narrative, under the md5 of that plain text. The
-- text is NULL if the model's answer was refused, so that the model is not asked for it again.
create table _kept.rewrites (
    facts_hash varchar not null,
    model varchar not null,
    rewritten varchar
);
