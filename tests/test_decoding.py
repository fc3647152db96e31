import pytest
from containers import csv_of, members_of, rows_of
from pages import page

from profilehouse.decoding import decode, decode_page
from profilehouse.sources.files.members import read_text

PAGE = "Zoë Núñez\r\nPROFILE\n  2\xa0Commits • 1 Features\rFeb 2025 – Mar 2025\n"
UNICODE_PAGE = f"Зоя 王伟 e\u0301 🙂\n{PAGE}"
LOCAL = {
    "gbk": ("林晚舟", "支付组"),
    "big5": ("林晚舟", "支付組"),
    "cp932": ("山田花子", "決済チーム"),
    "cp949": ("김하늘", "결제팀"),
    "cp1251": ("Зоя Лампова", "Платежи"),
    "cp1250": ("Łucja Żółć", "Płatności"),
    "cp1254": ("Çağrı Işık", "Ödeme"),
    "cp1252": ("Jürgen Weiß", "Büro"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_unchanged(encoding):
    marked = f"\ufeff{UNICODE_PAGE}".encode(encoding)
    assert decode(marked) == decode_page(marked) == UNICODE_PAGE
    assert decode(UNICODE_PAGE.encode(encoding)) == UNICODE_PAGE


@pytest.mark.parametrize("encoding", LOCAL)
def test_a_table_is_read_as_a_local_spreadsheet_saves_it(tmp_path, encoding):
    text = "name,email,team\r\n{},lwz@acme.example,{}\r\n".format(*LOCAL[encoding])
    (tmp_path / "staff.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "staff.csv") == text


@pytest.mark.parametrize("name", ["Zoë Núñez", "José", "Chloë O’Neil", "Åsa Öberg"])
def test_a_page_in_windows_1252_is_read_alone_and_in_a_crawl(tmp_path, name):
    assert decode_page(page(name).encode("cp1252")) == page(name)
    crawl = csv_of([{"text": page(name)}]).decode().encode("cp1252")
    assert [member.text for member in members_of(tmp_path, "c.csv", crawl)] == [page(name)]


@pytest.mark.parametrize("name", ["Ana Quill", "Zoë Núñez", "王伟", "Зоя Лён"])
def test_a_page_that_is_cut_inside_a_character_keeps_its_name_and_summary(name):
    data = page(name).encode()
    for length in (n for n in range(100, len(data)) if data[n] & 0xC0 == 0x80):
        assert rows_of(decode_page(data[:length]))[:2] == rows_of(page(name))[:2]
