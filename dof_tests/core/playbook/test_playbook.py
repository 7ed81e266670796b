from datetime import date

import pytest

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.rows import Copy, Event, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.playbook.buyers import new_buyer
from dof_core.playbook.file import STARTERS, Offering, Playbook, read_playbook, starter_playbook
from dof_core.signals.outcome import judged
from dof_core.signals.verdict import Case
from dof_pipeline.judging.verdicts import judge_cases
from dof_pipeline.playbook import with_playbook
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent
from dof_tests.support.llm_fixtures import plausible

VELMORA = Subject(id="v", name="Velmora Bank")
PLAYBOOK = """\
offerings:
  IT outsourcing:
    description: We run data centres, networks and help desks for large companies.
    triggers: [Acme seeks bids for its IT operations, Acme ends its contract with a supplier]
    categories: [Acquisitions, job cuts]
    buyers: [CIO, CTO]
competitors: [Norvik Consulting]
min_strength: 3
"""


def read(text):
    return read_playbook(text.encode(), "playbook.yaml", default_taxonomy())


def event(title, kind, role="self", **more):
    category, subtype = kind.split("/")
    told = {"status": "valid", "category": category, "subtype": subtype, "role": role, "strength": 3} | more
    told = {"confidence": 0.9, "judge": "embedded"} | told
    return JudgedEvent(
        event_id=title, subject_id="v", company=VELMORA.name, title=title, link="", published=date(2026, 12, 22), **told
    )


def fitted(home, *told, **more):
    return with_playbook(home.embedder.embed, read(PLAYBOOK), [VELMORA], [event(*told, **more)])[0]


@pytest.mark.parametrize(
    ("told", "fit", "by"),
    [
        (("Velmora Bank opens £500m tender to outsource IT services", "partnership/tender", "customer"), 2, "trigger"),
        (("Velmora Bank terminates supplier deal with Tarn", "partnership/contract_end", "customer"), 2, "trigger"),
        (("Velmora Bank names Ana Roe chief information officer", "leadership/appointment"), 2, "buyer"),
        (("Velmora Bank to buy Tarnwick", "acquisition/acquisition", "buyer"), 1, "category"),
        (("Velmora Bank to shed 900 posts", "restructuring/job_cuts"), 1, "category"),
        (("Velmora Bank shuts its Leeds branch", "restructuring/closure"), 0, ""),
        (("Velmora Bank's CIO steps down", "leadership/departure"), 0, ""),
        (("Velmora Bank sells its car loans unit", "acquisition/divestiture", "seller"), 1, "category"),
        (("Velmora Bank wins a payroll contract", "partnership/contract_win", "supplier"), 0, ""),
        (("Velmora Bank recalls smoke alarms", "regulatory/recall"), 0, ""),
        (("Velmora Bank sponsors the Leeds marathon", "partnership/alliance", "partner"), 0, ""),
    ],
)
def test_a_signal_fits_by_meaning_by_buyer_or_by_category(home, told, fit, by):
    signal = fitted(home, *told)
    assert (signal.fit, signal.fit_by, signal.offering) == (fit, by, "IT outsourcing" if fit else "")
    assert signal.angle.endswith("Call the new CIO." if by == "buyer" else "Call the CIO or CTO.") == bool(fit)


def test_a_new_holder_counts_where_the_story_leads_with_the_old_ones_leaving():
    for title in ("Velmora CIO to retire; names Ana Roe CIO", "Velmora CIO steps down, to be replaced by CTO Ana Roe"):
        assert new_buyer(event(title, "leadership/departure"), ("CTO", "CIO")) == "CIO"


@pytest.mark.parametrize(
    ("title", "trigger"),
    [
        ("Customers sue Velmora Bank for breaching their privacy", "Acme is sued over privacy"),
        ("Tarn sues Velmora Bank for infringing two patents", "Acme is sued over a patent"),
        ("Velmora Bank is sued over unpaid rent", ""),
    ],
)
def test_a_narrow_trigger_needs_its_topic_told(home, title, trigger):
    triggers = "Acme is sued over privacy", "Acme is sued over a patent"
    playbook, sued = (
        Playbook(offerings={"Law": Offering(triggers=triggers)}),
        event(title, "regulatory/lawsuit", "defendant"),
    )
    assert with_playbook(home.embedder.embed, playbook, [VELMORA], [sued])[0].trigger == trigger


@pytest.mark.parametrize(
    ("told", "role"), [({"strength": 5}, "CEO"), ({"strength": 3}, ""), ({"strength": 3, "decided_by": "Ana"}, "CEO")]
)
def test_a_chief_whose_arrival_is_rated_low_is_taken_for_a_units(told, role):
    assert new_buyer(event("Velmora names Ana Roe CEO in Norway", "leadership/appointment", **told), ("CEO",)) == role


def test_a_competitors_win_is_marked_but_not_its_purchase_from_the_account(home):
    title = "Norvik Consulting and Velmora Bank sign a five-year deal"
    won = fitted(home, title, "partnership/contract_win", "customer")
    assert won.competitor == "Norvik Consulting"
    assert won.angle.startswith("A competitor's win: Norvik Consulting")
    assert not fitted(home, title, "partnership/contract_win", "supplier").competitor


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Velmora appoints Ana Roe as CIO", "CIO"),
        ("Velmora Names New Chief Technology Officer", "CTO"),
        ("Velmora hires former Tarn CIO as CTO", "CTO"),
        ("Velmora names CDO Ana Roe as chief data and AI officer", "Chief Data Officer"),
        ("Ana Roe joins Velmora as head of procurement", "Head of Procurement"),
        ("Velmora promotes its CTO to CEO", ""),
        ("Velmora names ex-Tarn CIO Ana Roe finance chief", ""),
        ("Velmora names Ana Roe chief investment officer", ""),
        ("Velmora names a deputy CIO", ""),
    ],
)
def test_only_the_post_that_is_newly_held_counts(title, role):
    buyers = ("CIO", "CTO", "Chief Data Officer", "Head of Procurement")
    assert new_buyer(event(title, "leadership/appointment"), buyers) == role
    assert not new_buyer(event(title, "leadership/board_change"), buyers)


@pytest.mark.parametrize("name", [*STARTERS, "IT services", "M&A advisory"])
def test_each_starter_is_a_valid_playbook(name):
    assert len(read(starter_playbook(name).decode()).offerings) > 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("triggers:", "trigers:", "line 4: .*unknown key 'trigers'; the nearest is 'triggers'"),
        ("job cuts]", "restructring]", "line 5: .*'restructring' is no category .* nearest is 'restructuring'"),
        ("min_strength: 3", "min_strength: 7", "line 8: min_strength"),
        ("a supplier]", "a supplier: Tarn]", "line 4: .*a colon needs quotation marks"),
        ("a supplier]", "4,000 suppliers]", "line 4: .*cut at a comma"),
        ("competitors:", "  Audit:\n    description: Audits.\ncompetitors:", "line 7: .*needs triggers, categories or"),
        ("IT outsourcing:", "None:", "line \\d: .*cannot be called 'none'"),
        (PLAYBOOK, "# Later.\n", "line 1: offerings"),
    ],
)
def test_a_wrong_playbook_gets_its_line_and_cause(old, new, message):
    with pytest.raises(BadInput, match=f"playbook.yaml, {message}"):
        read(PLAYBOOK.replace(old, new))


def test_a_list_may_be_written_as_one_line():
    assert read(PLAYBOOK.replace("[CIO, CTO]", "CIO, CTO").replace("[Norvik Consulting]", "Norvik Consulting")) == read(
        PLAYBOOK
    )


def test_an_llm_gives_the_fit_in_its_one_call_and_a_rebuild_after_an_edit_asks_nothing(home, llm_server):
    def signal(**options):
        opened = Home(home.path)
        title = "Velmora Bank opens a tender to outsource its IT operations"
        told = Event(event_id="e", subject_id="v", company="", title=title, link="", published=date(2026, 12, 22))
        [judgement] = judge_cases(opened, [Case(VELMORA, told.title)], Silent(), **options)
        row = judged(told, VELMORA, judgement, opened.settings.report)
        return with_playbook(opened.embedder.embed, opened.playbook, [VELMORA], [row])[0]

    llm_server.configure(home)
    (home.path / "playbook.yaml").write_text(PLAYBOOK)
    tender = {"category": "partnership", "subtype": "tender", "role": "customer"}
    llm_server.answer = lambda asked: plausible(asked) | tender | {"offering": "it outsourcing", "angle": "Bid now."}
    first = signal()
    assert (first.offering, first.fit, first.angle, first.fit_by) == ("IT outsourcing", 2, "Bid now.", "llm")
    [asked] = llm_server.asked
    assert "Acme seeks bids for its IT operations" in asked.system
    assert asked.schema["properties"]["offering"]["enum"] == ["none", "IT outsourcing"]

    (home.path / "playbook.yaml").write_text(PLAYBOOK.replace("IT outsourcing", "Hosting"))
    rebuilt = signal(stored_only=True)
    assert (rebuilt.offering, rebuilt.fit_by, len(llm_server.asked)) == ("Hosting", "trigger", 1)
    assert signal().fit == 0  # The server's answer now names no offering, and the LLM's word stands.


def test_copies_that_tell_another_kind_of_event_undo_a_fit_unless_an_analyst_confirmed_it(home):
    told = "Velmora Bank terminates supplier deal with Tarn", "partnership/contract_end", "customer"
    ending = "Velmora Bank ends supplier contract with Tarn", "Velmora Bank drops Tarn as its supplier"
    leaving = "Velmora Bank finance chief Tarn resigns", "Velmora Bank's finance chief steps down"

    def fit(titles, **more):
        copies = [Copy(url=title, link="", title=title, outlet="", published=None, origin="") for title in titles]
        return fitted(home, *told, copies=tuple(copies), **more).fit

    assert (fit(ending), fit(leaving), fit(leaving, decided_by="Ana")) == (2, 0, 2)
