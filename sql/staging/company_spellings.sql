-- One row per domain or company's name that anything gives. "Acme Labs, Inc." has the spelling
-- acmelabs and the stem acme. A domain's spelling is its letters, and its stem is its first part.
with given as (
    select organization as written from domain_uses
    union
    select proper_organization as written from _parsed.identity_organizations
    union
    select organization as written from git_people
    union
    select organization as written from page_totals
    union
    select written from supplied_periods where not is_independent
    union
    select unnest(list_prepend(organization, other_organizations)) as written
    from _kept.decisions
    where kind = 'company' and undone_at is null
),

plain as (
    select
        written,
        regexp_full_match(written, '[\p{Ll}\pN.-]+\.\p{Ll}{2,}') as is_domain,
        array_to_string(regexp_extract_all(
            regexp_replace(
                lower(strip_accents(written)),
                '^the |\band\b| \(.*\)|[.''’]|株式会社|(股份)?有限(责任)?公司',
                '',
                'g'
            ),
            '[\pL\pM\pN]+'
        ), ' ') as words
    from given
    where written is not null
),

named as (
    select
        * replace (regexp_replace(
            words,
            '( (inc|incorporated|corp|corporation|co|company|llc|llp|lp|ltd|ltda|limited|plc|pbc'
            || '|pty|pte|pvt|private|gmbh|mbh|kg|ag|se|ev|sa|sas|sarl|srl|spa|sl|bv|nv|ab|as'
            || '|asa|aps|oy|oyj|sro|kft|kk|ooo|sp z oo))+$',
            ''
        ) as words)
    from plain
),

stemmed as (
    select
        *,
        coalesce(nullif(replace(words, ' ', ''), ''), written) as spelling,
        case
            when is_domain then replace(split_part(written, '.', 1), '-', '')
            else replace(regexp_replace(
                words,
                '( (labs?|group|holdings?|international|global|technolog(y|ies)|systems|software'
                || '|solutions|networks|platforms|electronics))+$',
                ''
            ), ' ', '')
        end as stem
    from named
)

-- Apex Labs and Apex Systems may be two companies, so then neither is shortened.
select
    *,
    count(distinct spelling) filter (not is_domain and spelling != stem) over (partition by stem)
        as longer_names,
    case when not is_domain and stem != '' and longer_names <= 1 then stem else spelling end
        as company_key
from stemmed
