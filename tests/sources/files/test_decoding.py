import codecs

import pytest

from profilehouse.sources.files.decoding import decode

PAGE = "Zoë Núñez\r\nPROFILE\n  2\xa0Commits • 1 Features\rFeb 2025 – Mar 2025\n"
UNICODE_PAGE = f"Зоя 王伟 e\u0301 🙂\n{PAGE}"
UNICODE_ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
def test_unicode_is_read_unchanged_with_or_without_a_mark(encoding, mark):
    assert decode((mark + UNICODE_PAGE).encode(encoding)) == (UNICODE_PAGE, None)


def test_utf16_with_hardly_any_ascii_needs_no_mark():
    text = "Разработала надёжную систему развёртывания приложений\n" * 20
    assert decode(text.encode("utf-16-le")) == (text, None)


@pytest.mark.parametrize("text", [PAGE, "2 Commits • 1 Features", f"{PAGE}José", f"É’{PAGE}"])
def test_windows_1252_is_read_without_a_note(text):
    assert decode(text.encode("cp1252")) == (text, None)


@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
def test_cut_inside_a_character_loses_only_that_character(encoding):
    data = (PAGE + UNICODE_PAGE).encode(encoding)
    for length in range(16, len(data)):
        text, note = decode(data[:length])
        assert text == data[:length].decode(encoding, "ignore")
        assert (note is None) == (len(text.encode(encoding)) == length)


def test_one_stray_byte_does_not_garble_the_rest():
    text, note = decode("Zoë\n2 Commits • 1 Features\n".encode() + b"it\x92s done")
    assert text == "Zoë\n2 Commits • 1 Features\nit’s done"
    assert "1 byte is not UTF-8, the first on line 3" in note


def test_mark_settles_that_a_file_is_utf8():
    assert (
        decode(codecs.BOM_UTF8 + b"a\xa0b\xa0c\xa0d\xa0e\xa0f").text == "a\xa0b\xa0c\xa0d\xa0e\xa0f"
    )


def test_garbled_text_is_passed_on_as_it_is():
    assert decode("1 â€¢ 2".encode()) == ("1 â€¢ 2", None)


def test_other_legacy_encodings_are_named_as_doubtful():
    assert "encoding is unknown" in decode("Зоя Мороз\nPROFILE".encode("cp1251")).note


def test_broken_surrogate_is_replaced_and_noted():
    text, note = decode("Ana \ud800 Berg".encode("utf-16", "surrogatepass"))
    assert text == "Ana \ufffd Berg"
    assert "UTF-16" in note


def test_zeros_after_an_interrupted_write_are_dropped():
    assert decode(PAGE.encode() + bytes(4000)) == (PAGE, None)
