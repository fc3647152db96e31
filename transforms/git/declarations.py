"""Read the type of work that a commit's author declared in its subject."""

import polars as pl

# Conventional Commits, NumPy's acronyms and their relatives. Words that often name a part of
# the product, such as `api` and `security`, declare nothing.
_WORDS = {
    "feature": "feat feats feature features fea enh enhancement new add added 新增 功能 機能 기능",
    "fix": "fix fixes fixed bug bugs bugfix bug-fix hotfix regr 修复 修正 バグ 버그",
    "performance": "perf performance 性能",
    "refactoring": "refactor refactoring refac rfct cleanup cln nfc typ types typing 重构",
    "docs": "doc docs documentation 文档",
    "tests": "test tests tst testing bench 测试",
    "build": "build bld ci cicd workflow",
    "dependencies": "deps deps-dev dependencies bump",
    "style": "style sty lint cs",
    "release": "release rel",
    "revert": "revert",
    "chore": "chore chores maint mnt maintenance misc dep depr deprecate",
}
_GITMOJI = {
    "feature": "✨ :sparkles:",
    "fix": "🐛 :bug: 🐞 :lady_beetle: 🚑 :ambulance: 🩹 :adhesive_bandage: 🔒 :lock:",
    "performance": "⚡ :zap: 🐎 :racehorse:",
    "refactoring": "♻ :recycle: 🔥 :fire: 🚚 :truck: ⚰ :coffin: 🏷 :label:",
    "docs": "📝 :memo: 📚 :books: 💡 :bulb: ✏ :pencil2: :pencil:",
    "tests": "✅ :white_check_mark: 🧪 :test_tube: 📸 :camera_flash:",
    "build": "👷 :construction_worker: 💚 :green_heart: 🔧 :wrench: 🔨 :hammer: 📦 :package:",
    "dependencies": "⬆ :arrow_up: ⬇ :arrow_down: 📌 :pushpin: ➕ :heavy_plus_sign: "
    "➖ :heavy_minus_sign:",
    "style": "🎨 :art: 🚨 :rotating_light:",
    "release": "🔖 :bookmark:",
    "revert": "⏪ :rewind:",
    "chore": "🙈 :see_no_evil: 📄 :page_facing_up: 👥 :busts_in_silhouette: 🗑 :wastebasket:",
}
_TYPE_OF = {
    marker: declared
    for markers in (_WORDS, _GITMOJI)
    for declared, listed in markers.items()
    for marker in listed.split()
}

_EMOJI = r"(?::[a-z0-9_+-]+:|[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff])"
_FORGE = (
    r"(?i:(?:merged? (?:pr|pull request)|pull request|(?:backport )?pr) [#!]?[0-9]+"
    r"(?: on branch [^ :]+)?:?|(?:fixup|squash|amend)!|(?:wip|draft):)"
)
_TICKET = r"(?:(?:[A-Z][A-Z0-9]+|gh|bpo)-[0-9]+|\(?#[0-9]+\)?)(?: ?[:|-])? "
_NOISE = rf"(?:{_FORGE}|{_TICKET}|{_EMOJI}|\[(?:PATCH|[A-Z]+-[0-9])[^\]]*\]:?|[ *-])"
# What comes before the verb: "cpu: x64: ", "[ui] ", "lamp, wick: ".
_AREA = r"(?:[^ :]+(?:, ?[^ :]+)*: |\[[^\]]*\]:?)"
_WORD = r"[^ :;,/&+!#()\[\]<>]+"
_SCOPE = r"(?: ?\([^)]*\)|\[[^\]]*\])"
_TYPES = "|".join(" ".join(_WORDS.values()).split())
_DECLARATIONS = (
    rf"((?i:{_TYPES})){_SCOPE}?(?: ?[,/&+] ?{_WORD})*(?: #?[0-9]+)?!? ?[:;]",  # fix(ui)!:
    rf"[\[(<] ?((?i:{_TYPES}))(?:[ /,#(-]+[0-9][^\])>]*)? ?[\])>]:?",  # [Fix], [Fix-12]
    rf"((?i:{_TYPES}))(?:\([^)]*\)!? | [-–—|] )",  # fix(ui) with no colon, and "fix - "
    r"((?i:feat|feature|fix|bugfix|hotfix|chore))/",  # A branch's name.
    r"((?i:feat|chore)|ENH|FEA|BUG|FIX|DOC|TST|MNT|MAINT|BLD|PERF|STY|CLN) ",
)
_PREFIX = rf"^(?:{_NOISE}|{_AREA})*?(?:{'|'.join(_DECLARATIONS)})"
_REVERT = rf"^(?:{_NOISE})*(?i:revert(?:s|ed|ing)?|reapply) "
_FIXES_A_COMMIT = r"(?m)^Fixes: +(?:commit )?[0-9a-f]{7,} \("  # As Linux writes it.
_BUG_NUMBER = r"(?i)^bug #?[0-9]+"  # Some trackers call every ticket a bug.
_PULL_REQUEST = r"(?: ?\((?:[#!]|gh-|GH-)[0-9]+\)| ?\[(?:skip[ -][a-z]+|[a-z]+[ -]skip)\])+\.?$"


def with_declarations(commits: pl.DataFrame) -> pl.DataFrame:
    """Splits `subject` into `declared_type` (NULL if nothing is), `scope` and `title`.

    "fix(lamp): trim the wick (#4)" and "🐛 lamp: trim the wick" both give fix, lamp and
    "trim the wick". `plain` is the subject without its declaration.
    """
    text, prefix, plain = pl.col("text"), pl.col("prefix"), pl.col("plain")
    # Compatibility forms turn other keyboards' colons and brackets into ASCII.
    ascii_marks = pl.col("subject").str.normalize("NFKC").str.replace_many(["【", "】"], ["[", "]"])
    word = pl.coalesce(prefix.str.extract_groups(f"{_PREFIX}$").struct.unnest())
    emoji = text.str.extract(rf"^(?:{_FORGE}|{_TICKET}| )*({_EMOJI})", 1)
    areas = plain.str.extract(rf"^(?:{_AREA} ?)*", 0)
    return (
        commits.lazy()
        .with_columns(text=ascii_marks.str.replace(_BUG_NUMBER, ""))
        .with_columns(prefix=text.str.extract(_PREFIX, 0))
        .with_columns(
            declared_type=pl.coalesce(
                _type_of(word.str.to_lowercase()),
                _type_of(emoji),
                pl.when(text.str.contains(_REVERT)).then(pl.lit("revert")),
                pl.when(pl.col("message").str.contains(_FIXES_A_COMMIT)).then(pl.lit("fix")),
            ),
            plain=text.str.slice(prefix.str.len_chars().fill_null(0))
            .str.replace(rf"^(?:{_NOISE}|:)*", "")
            .str.replace(_PULL_REQUEST, ""),
        )
        .with_columns(areas=areas)
        .with_columns(
            scope=pl.coalesce(
                prefix.str.extract(r"[a-zA-Z] ?\(([^)]+)\)"),
                pl.col("areas").str.replace_all(r"[\[\]:]+ ?", " ").str.strip_chars(),
            ).replace("", None),
            title=plain.str.strip_prefix(pl.col("areas")).str.strip_chars(" ."),
        )
        .drop("text", "prefix", "areas")
        .collect()
    )


def _type_of(marker: pl.Expr) -> pl.Expr:
    return marker.replace_strict(_TYPE_OF, default=None, return_dtype=pl.String)
