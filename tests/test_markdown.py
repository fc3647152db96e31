import pytest
from markdown_it import MarkdownIt

from profilehouse.markdown import as_markdown
from profilehouse.wording import Bullets, Table, Wording

HOSTILE = [
    "<script>x</script> & [a](b) ![c](d)",
    "*a* _b_ ~~c~~ | d \\",
    "12. item",
    "# title\n> quote",
    "``a` <b>x</b> `",
    "`a|b` `<i>`",
    "- dash",
]


def tokens(wording):
    found = MarkdownIt("gfm-like", {"linkify": False}).parse(as_markdown(wording))
    return [[(c.type, c.content) for c in one.children] for one in found if one.type == "inline"]


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text_in_every_block(text):
    blocks = [text, Bullets([text]), Table((text,), [(text,)])]
    assert tokens(Wording(text, [text], {text: blocks})) == [[("text", " ".join(text.split()))]] * 7


def test_code_stays_code():
    assert tokens(Wording("added `a_b` to c_d", [], {})) == [
        [("text", "added "), ("code_inline", "a_b"), ("text", " to c_d")]
    ]
