"""An analyst's decisions, read from a filled review workbook: all of them, or an error and none."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from dof_core.inputs.sheets import Sheet, read_sheets
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import at_most, counted, label, plain
from dof_core.model.errors import BadInput
from dof_core.model.rows import JudgedEvent
from dof_core.model.text import fold, squeeze
from dof_core.render.sheets.review_check import READ_ONLY, REWRITABLE, as_saved, edited_cells
from dof_core.review.decisions import Decision, allowed_values, faults_of, with_implied_choice
from dof_core.signals.verdict import NONE

FindEvents = Callable[[Collection[str]], Mapping[str, JudgedEvent]]

_FIRST_INPUTS = ("decision", "category", "vertical", "strength", "same_as", "note")
_LATER_INPUTS = ("reason", "other_company", "pin", "outcome", *(f"new_{name}" for name in REWRITABLE))
"""In a sheet of the first release, these headings are an analyst's own columns."""
_INPUTS = (*_FIRST_INPUTS, *_LATER_INPUTS)
_COLUMNS = {fold(name): name for name in ("event_id", "analyst", "check", *_INPUTS, *REWRITABLE, *READ_ONLY)}
_COLUMN_OF = {"choice": "decision", "pinned": "pin"}
_SPELLINGS: dict[str, dict[str, Any]] = {
    "choice": {"accepted": "accept", "rejected": "reject"},
    "reason": {"othercompany": "another company", "wrongcompany": "another company", "old": "old news"},
    "category": {NONE: NONE},
    "pinned": dict.fromkeys(("yes", "y", "x", "true", "pin", "pinned"), True)
    | dict.fromkeys(("no", "n", "false", "unpin"), False),
}
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MOST_PROBLEMS = 200


@dataclass(frozen=True, slots=True)
class FilledReview:
    decisions: list[Decision]
    """One for each event whose row was filled, in the order of the event ids."""
    unread_edits: list[str]
    """The cells that were edited but are not read, each with its place."""


@dataclass(slots=True)
class _FilledRow:
    sheet: str
    number: int
    cells: list[str]
    columns: Mapping[str, list[int]]
    problems: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def text(self, column: str) -> str:
        """An analyst's extra column may repeat a heading. Then notes add up, and other values must agree."""
        if len(places := self.columns.get(column, [])) == 1:
            return self._cell(places[0])
        filled = {fold(text) or text: text for text in map(self._cell, places) if text}
        if len(filled) > 1 and column not in {"note", "analyst"}:
            self.fault(column, "two columns have this heading and differ; rename the one that you added")
            return next(iter(filled.values()))
        return "; ".join(filled.values())

    def fault(self, column: str, problem: str) -> None:
        self.problems.append(f"{self._place_of(column)}: {problem}.")

    def pass_over(self, column: str, why: str) -> None:
        self.unread.append(f"{self._place_of(column)}: your edit was not read. {why}")

    def shown(self) -> dict[str, str]:
        """The cells that DOF filled. Of two columns with one heading, neither is known to be DOF's."""
        names = (name for name in ("event_id", *REWRITABLE, *READ_ONLY) if len(self.columns.get(name, ())) == 1)
        cells = {name: self.text(name) for name in names} | {"event_id": self.event_id}
        # A date saved as CSV is written in the user's own format, which tells nothing of an edit.
        if day := _ISO_DAY.match(cells.pop("published", "")):
            cells["published"] = day[0]
        return cells

    @property
    def event_id(self) -> str:
        return next(filter(None, map(self._cell, self.columns["event_id"])), "").casefold()

    @property
    def is_filled(self) -> bool:
        return any(self._cell(index) for name in _INPUTS for index in self.columns.get(name, ()))

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"

    def _place_of(self, column: str) -> str:
        if column not in self.columns:
            return f"{self.place}, {_heading(column)}"
        return f"{self.place}, column {xl_col_to_name(self.columns[column][0])} ({_heading(column)})"

    def _cell(self, index: int) -> str:
        return plain(self.cells[index]) if index < len(self.cells) else ""


def read_review(content: bytes, file_name: str, taxonomy: Taxonomy, find_events: FindEvents) -> FilledReview:
    sheets = [(sheet, _find_header(sheet, file_name)) for sheet in read_sheets(content, file_name)]
    if not any(header for _, header in sheets):
        raise BadInput(
            f"{file_name} has no sheet with the headings Event ID and Decision. Import a filled review.xlsx."
        )
    rows = (row for sheet, header in sheets if header for row in _rows(sheet, *header))
    checked = ((row, edited_cells(row.text("check"), row.shown())) for row in rows)
    touched = [(row, edited) for row, edited in checked if row.is_filled or edited != []]
    events = find_events({key for row, _ in touched for key in (row.event_id, row.text("same_as").casefold()) if key})
    found: dict[str, tuple[Decision, _FilledRow]] = {}
    for row, edited in touched:
        # The dashboard's sheet has no cells to type over, so it gives a rewording under New headline and the like.
        rewrites = {name: text for name in REWRITABLE if (text := row.text(f"new_{name}"))}
        rewrites |= _rewrites(row, edited, events.get(row.event_id))
        if not (row.is_filled or rewrites) or not (decision := _decision(row, rewrites, taxonomy, events)).given():
            continue
        earlier, earlier_row = found.setdefault(decision.event_id, (decision, row))
        if decision.event_id and earlier != decision:
            row.fault("event_id", f"this event is decided differently in {earlier_row.place}; keep one of the two")
    if problems := [problem for row, _ in touched for problem in row.problems]:
        raise BadInput(_refusal(file_name, problems))
    unread = [f"{file_name}, {edit}" for row, _ in touched for edit in row.unread]
    return FilledReview([found[event_id][0] for event_id in sorted(found)], at_most(unread, _MOST_PROBLEMS))


def _find_header(sheet: Sheet, file_name: str) -> tuple[int, dict[str, list[int]]] | None:
    """The header's row number and its columns. A sheet that lost a heading must not pass for an analyst's own."""
    damage = ""
    for number, cells in enumerate(sheet.rows, start=1):
        columns: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            if len(cell) < 40 and (name := _COLUMNS.get(fold(cell))):
                columns.setdefault(name, []).append(index)
        missing = [name for name in ("event_id", "decision") if name not in columns]
        if not missing:
            return number, columns
        if "same_as" in columns and not damage:
            place = _FilledRow(sheet.name, number, cells, columns).place
            damage = f"{file_name}, {place}: the heading {_heading(missing[0])} is missing. Put that column back."
    if damage:
        raise BadInput(damage)
    return None


def _rows(sheet: Sheet, header: int, columns: Mapping[str, list[int]]) -> Iterator[_FilledRow]:
    for number, cells in enumerate(sheet.rows, start=1):
        # A sort can move the header below some rows, and pasting two sheets together repeats it.
        is_heading = cells == sheet.rows[header - 1]
        is_title = number < header and sum(map(bool, cells)) < min(len(columns) - 2, 6)
        if cells and not (is_heading or is_title):
            yield _FilledRow(sheet.name, number, cells, columns)


def _rewrites(row: _FilledRow, edited: list[str] | None, event: JudgedEvent | None) -> dict[str, str]:
    """The new texts by column. Any other edit is noted on the row."""
    if edited is None:
        shown = row.shown()
        stored = {"headline": (event.title, event.headline), "sum": (event.amount,)} if event else {}
        stored |= {"why_it_matters": (event.why_it_matters,)} if event else {}
        for column, texts in stored.items():
            if shown.get(column) and as_saved(shown[column]) not in map(as_saved, texts):
                row.pass_over(column, "Rewording needs a newly built review.xlsx, with its Check column.")
        return {}
    for column in (name for name in edited if name in READ_ONLY):
        row.pass_over(column, "Only the yellow cells are read.")
    return {column: squeeze(row.text(column)) for column in edited if column in REWRITABLE}


def _decision(
    row: _FilledRow, rewrites: Mapping[str, str], taxonomy: Taxonomy, events: Mapping[str, JudgedEvent]
) -> Decision:
    event_id = _event_id(row, "event_id", events, required=True)
    choices = {name: _chosen(row, name, values) for name, values in allowed_values(taxonomy).items()}
    choices["pinned"] = _chosen(row, "pinned", ("yes", "no"))
    decision = Decision(
        event_id=event_id,
        **{name: value for name, value in choices.items() if value is not None},
        other_name=row.text("other_company"),
        headline=rewrites.get("headline"),
        amount=rewrites.get("sum"),
        why_it_matters=rewrites.get("why_it_matters"),
        same_as=_event_id(row, "same_as", events, required=False),
        note=row.text("note"),
        analyst=row.text("analyst"),
    )
    decision = with_implied_choice(decision)
    if event_id:
        for name, fault in faults_of(decision, events[event_id], taxonomy).items():
            if name != "category" or choices["category"] or not row.text("category"):
                row.fault(_COLUMN_OF.get(name, name), fault)
    return decision


def _chosen(row: _FilledRow, name: str, allowed: Collection[str | int]) -> Any:
    """The allowed value that a cell names, in any case or spelling."""
    column = _COLUMN_OF.get(name, name)
    if not (typed := row.text(column)):
        return None
    values = {fold(str(value)): value for value in allowed} | _SPELLINGS.get(name, {})
    if (value := values.get(fold(re.sub(r"(?<=\d)[.,]0+$", "", typed)) if typed[0] != "-" else "")) is not None:
        return value
    problem = f"{plain(typed, 60)!r} is not one of: {', '.join(map(str, allowed))}"
    if column in _LATER_INPUTS and "check" not in row.columns and "already_decided" in row.columns:
        row.pass_over(column, f"{problem}.")
    else:
        row.fault(column, problem)
    return None


def _event_id(row: _FilledRow, column: str, known: Collection[str], *, required: bool) -> str:
    typed = row.text(column)
    event_id = typed.casefold() if typed.casefold() in known else ""
    if typed and not event_id:
        row.fault(column, f"{plain(typed, 60)!r} is no event of this home; copy the id from the Event ID column")
    elif required and not typed:
        row.fault(column, "the row is filled but has no id; copy it back from the report's review.xlsx")
    return event_id


def _heading(column: str) -> str:
    return "Event ID" if column == "event_id" else label(column)


def _refusal(file_name: str, problems: list[str]) -> str:
    lines = [f"{file_name} has {counted(len(problems), 'bad cell')}, so nothing was imported. Mend and import again."]
    return "\n  ".join([*lines, *at_most(problems, _MOST_PROBLEMS)])
