"""Dating a week's documents, with the language model as the last rung."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from dof_core.collect.ownership import by_name_alone
from dof_core.dating import date_document, kept_in_report
from dof_core.model.rows import DatedDocument, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.names.matcher import NameMatcher
from dof_core.reading.dates.quoted import INSTRUCTIONS, DateQuote, date_question, stamp_from_quote
from dof_core.stories.events import starts_event
from dof_pipeline.texts import plain_texts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_before, reported_documents
from dof_resources.llm.client import Llm, Question


def date_documents(
    ledger: Ledger,
    llm: Llm | None,
    week: Week,
    subjects: Sequence[Subject],
    parts: Iterable[Sequence[RawDocument]],
    is_about_theme: Callable[[Subject, str, str], bool],
) -> Iterator[DatedDocument]:
    """Each part holds all the documents of its subjects."""
    with ledger.read() as connection:
        reported, told = reported_before(connection, week.monday), reported_documents(connection, week.monday)
    matcher, by_id = NameMatcher(subjects), {subject.id: subject for subject in subjects}

    def dated(some: Sequence[RawDocument]) -> list[DatedDocument]:
        texts = plain_texts(ledger, (document.text_hash for document in some if not document.official))

        def names_company(document: RawDocument) -> bool:
            subject = by_id[document.subject_id]
            subject = by_name_alone(subject) if document.channel == "newsroom" else subject
            names = is_about_theme if subject.kind == "theme" else matcher.names
            return names(subject, document.title, texts[document.text_hash])

        return [date_document(document, week, reported, names_company) for document in some]

    for documents in parts:
        rows = dated(documents)
        if llm:
            undated = [index for index, row in enumerate(rows) if row.status == "undated"]
            asked = _ask_dates(ledger, llm, [documents[index] for index in undated])
            for index, row in zip(undated, dated(asked), strict=True):
                rows[index] = row
        yield from _with_reported(rows, told)


def _with_reported(rows: list[DatedDocument], told: Mapping[tuple[str, str], str]) -> list[DatedDocument]:
    """An event that this week's report holds keeps its documents, even where all are now dated outside it."""
    events = [told.get((row.subject_id, row.url)) for row in rows]
    adrift = set(filter(None, events)) - {event for event, row in zip(events, rows, strict=True) if starts_event(row)}
    return [
        kept_in_report(row) if event in adrift and row.status == "out_of_window" else row
        for event, row in zip(events, rows, strict=True)
    ]


def _ask_dates(ledger: Ledger, llm: Llm, documents: Sequence[RawDocument]) -> list[RawDocument]:
    texts = plain_texts(ledger, (document.text_hash for document in documents))
    questions = {
        index: Question(purpose="date", instructions=INSTRUCTIONS, material=material, form=DateQuote)
        for index, document in enumerate(documents)
        if (material := date_question(document.title, texts[document.text_hash]))
    }
    stamped = list(documents)
    for index, reply in zip(questions, llm.ask(list(questions.values())), strict=True):
        document = documents[index]
        if stamp := reply.answer and stamp_from_quote(reply.answer.quote, texts[document.text_hash], url=document.link):
            stamped[index] = replace(document, stamps=(*document.stamps, stamp))
    return stamped
