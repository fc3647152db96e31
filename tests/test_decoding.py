import pytest

from profilehouse.decoding import decode

PAGE = "Zoë Núñez\r\nPROFILE\n  2\xa0Commits • 1 Features\rFeb 2025 – Mar 2025\n"
UNICODE_PAGE = f"Зоя 王伟 e\u0301 🙂\n{PAGE}"
UNICODE_ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
def test_unicode_is_read_unchanged_with_or_without_a_mark(encoding, mark):
    assert decode((mark + UNICODE_PAGE).encode(encoding)) == UNICODE_PAGE


@pytest.mark.parametrize("text", [PAGE, "2 Commits • 1 Features", f"{PAGE}José", f"É’{PAGE}"])
def test_windows_1252_is_read(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_cut_inside_a_character_loses_only_that_character(encoding):
    data = (PAGE + UNICODE_PAGE).encode(encoding)
    for length in range(16, len(data)):
        assert decode(data[:length]) == data[:length].decode(encoding, "ignore")
