import pytest

from dof_core.inputs.forms import parse_form
from dof_core.inputs.settings import Settings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.errors import BadInput

CLEAN = "timezone: Europe/London\nreport:\n  picks_per_vertical: 3\n"


def read(content):
    return parse_form(Settings, content.encode() if isinstance(content, str) else content, "settings.yaml")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("# Société\n" + CLEAN).encode("cp1252"),
        "TimeZone: europe/london  \n\nllm:\nReport:\n    Picks per vertical: '3'\n",
    ],
)
def test_settings_as_people_type_them_read_like_the_clean_file(content):
    assert read(content) == read(CLEAN) != Settings()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "  reveiw_below: 1\n", "line 4: report: unknown key 'reveiw_below'; the nearest is 'review_below'"),
        (CLEAN.replace("3", "0"), "line 3: report.picks_per_vertical: .* greater than or equal to 1"),
        ("timezone: Mars\n", "line 1: timezone: 'Mars' is not a time zone"),
        (CLEAN + "timezone: UTC\n", "line 4: 'timezone' is given twice"),
        ("report:\n\tstack_days: 3\n", "line 2: .*Indent with spaces"),
        ("timezone = UTC\n", "line 1: expected lines of the form 'key: value'"),
        ("a: &a [*a, *a]\n", "more than 200,000 values"),
        ("a: " + "[" * 3000, ""),
    ],
    ids=range(8),
)
def test_a_wrong_setting_is_named_by_its_line(content, message):
    with pytest.raises(BadInput, match=f"settings.yaml.*{message}"):
        read(content)


def test_a_teams_own_taxonomy_matches_names_as_they_are_typed():
    content = b"verticals: [Oil & Gas]\ncategories:\n  Tender:\n    definition: A public tender opens.\n"
    taxonomy = parse_form(Taxonomy, content, "taxonomy.yaml")
    assert (taxonomy.vertical_named(" oil and gas"), taxonomy.category_named("TENDER")) == ("Oil & Gas", "Tender")
    with pytest.raises(BadInput, match="listed twice"):
        parse_form(Taxonomy, content.replace(b"Gas]", b"Gas, oil and gas]"), "taxonomy.yaml")


def test_no_is_norway_where_text_is_wanted_and_false_where_it_is_not():
    sources = read("sources: {country: NO, language: no, gdelt: {enabled: No}, bing_news: {enabled: on}}").sources
    assert (sources.country, sources.language) == ("NO", "no")
    assert (sources.gdelt.enabled, sources.bing_news.enabled) == (False, True)


@pytest.mark.parametrize("typed", ["0700", "000660", "4.10", "1:30", "1_000", "0x1F", "2026-01-05"])
def test_text_that_looks_like_a_number_stays_as_it_was_typed(typed):
    assert read(f"llm:\n  model: {typed}\n").llm.model == typed


def test_a_leading_zero_does_not_make_a_number_octal():
    settings = read("watch: {hour: 010}\nllm: {monthly_budget: 1_200.50}\ncollect: {pause_seconds: [5, 07.5]}")
    assert (settings.watch.hour, settings.llm.monthly_budget, settings.collect.pause_seconds) == (10, 1200.5, (5, 7.5))
