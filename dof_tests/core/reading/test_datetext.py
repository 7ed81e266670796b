from datetime import UTC, date, datetime

import pytest

from dof_core.reading.dates.datetext import DateStyle, parse_date, site_date_style
from dof_core.reading.dates.in_url import url_stamp

MARCH_17 = """
2026-03-17 | 2026/3/17 | 2026.03.17 | 20260317 | 17.03.2026 | 17. 3. 2026 | 17/03/26 | 3/17/2026 | 17-Mar-26
March 17, 2026 | Mar. 17th, 2026 | MARCH 17 2026 | Tuesday, 17th of March, 2026 | Tue Mar 17 09:00:00 2026 | 2026 Mar 17
17. März 2026 | mardi 17 mars 2026 | 17 de marzo de 2026 | 17 de março de 2026 | 17 marzo 2026 | 17 maart 2026
den 17 mars 2026 | 17. marts 2026 | 17. maaliskuuta 2026 | 17 marca 2026 | 17. března 2026 | 2026. március 17.
17 martie 2026 | 17 Mart 2026 | 17 Μαρτίου 2026 | 17 марта 2026 г. | 17 березня 2026 | 17 Maret 2026
2026年3月17日 | ２０２６年０３月１７日 | 令和8年3月17日 | 民國115年3月17日 | 2026년 3월 17일 | 2026. 3. 17.
ngày 17 tháng 3 năm 2026 | 17 มีนาคม 2569 | 17 มี.ค. 2569 | 17 मार्च 2026 | ١٧ مارس ٢٠٢٦ | 17 במרץ 2026
"""


@pytest.mark.parametrize("text", [form for line in MARCH_17.strip().splitlines() for form in line.split(" | ")])
def test_one_day_in_many_languages(text):
    assert parse_date(text, "dateline").day == date(2026, 3, 17)


@pytest.mark.parametrize(
    "text",
    ["", "soon", "March 2026", "17 March", "© 2026", "2026-02-30", "31/04/2026", "0001-01-01", "1970-01-01", "v1.2.26"],
)
def test_a_partial_or_impossible_date_is_unknown(text):
    assert parse_date(text, "meta", DateStyle(day_first=True)) is None


@pytest.mark.parametrize(
    ("text", "locale", "moment"),
    [
        ("2026-12-20T23:30:00-05:00", "", (12, 21, 4, 30)),
        ("2026-12-20T23:30:00.123Z", "", (12, 20, 23, 30)),
        ("2026-12-20 23:30:00 +0900", "", (12, 20, 14, 30)),
        ("Sun, 20 Dec 2026 23:30 GMT+5:30", "", (12, 20, 18, 0)),
        ("Dec 20, 2026, 11:30 p.m. ET", "", (12, 21, 4, 30)),
        ("December 20, 2026 at 12:15 AM PST", "", (12, 20, 8, 15)),
        ("20 Dec 2026 02:00:00 IST", "en-IN", (12, 19, 20, 30)),
        ("20 Dec 2026 02:00:00 IST", "en-IE", (12, 20, 1, 0)),
        ("20 Dec 2026 02:00:00 CST", "zh-CN", (12, 19, 18, 0)),
        ("20 Dec 2026 02:00:00 CST", "en-US", (12, 20, 8, 0)),
        ("1797768000", "", (12, 20, 12, 0)),
        ("20 Dec 2026 02:00:00 IST", "en", None),
        ("2026-12-20T23:30:00", "", None),
        ("2026-12-20T00:00:00Z", "", None),
        ("Sun, 20 Dec 2026 00:00:00 +0000", "", None),
    ],
)
def test_the_written_day_is_kept_beside_the_instant(text, locale, moment):
    stamp = parse_date(text, "feed", DateStyle(locale=locale.lower()))
    assert stamp.day == date(2026, 12, 20)
    assert stamp.moment == (moment and datetime(2026, *moment, tzinfo=UTC))


def test_a_sunday_evening_in_new_york_is_monday_in_london():
    stamp = parse_date("2026-12-20T21:00:00-05:00", "meta")
    assert (stamp.day_in("America/New_York").day, stamp.day_in("Europe/London").day) == (20, 21)


@pytest.mark.parametrize(
    ("others", "language", "host", "month"),
    [
        (["25/03/2026"], "en-US", "a.com", 4),
        (["03/25/2026"], "de", "a.de", 3),
        (["25/03/2026", "03/25/2026"], "en-GB", "a.com", None),
        ([], "fr", "a.com", 4),
        ([], "en-US", "a.co.uk", 4),
        ([], "en-US", "a.com", 3),
        ([], "en-AU", "a.com", 4),
        ([], "en", "a.com", None),
        ([], "en", "a.io", None),
        ([], "en-CA", "a.ca", None),
    ],
)
def test_day_or_month_first_goes_by_the_sites_habit(others, language, host, month):
    stamp = parse_date("03/04/2026", "dateline", site_date_style(others, language, f"https://{host}/"))
    assert (stamp and stamp.day.month) == month


@pytest.mark.parametrize(
    "path",
    [
        "2026/03/17/x",
        "2026/mar/17/x",
        "news/2026-03-17-x",
        "20260317/x",
        "x-20260317.html",
        "2026/0317/x",
        "2026-03/17/x",
    ],
)
def test_a_date_in_an_address(path):
    assert url_stamp(f"https://a.example/{path}").day == date(2026, 3, 17)


@pytest.mark.parametrize("path", ["2026/03/x", "2026/03/10-ways-to-save", "id/1202603171", "2026/13/40/x", "q3-2026"])
def test_an_address_without_a_whole_date(path):
    assert url_stamp(f"https://a.example/{path}") is None
