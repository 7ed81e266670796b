"""An analyst's decisions, read from a filled review workbook: all of them, or an error and none."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from xlsxwriter.utility import xl_col_to_name

from dof_core.inputs.sheets import Sheet, read_sheets
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import counted, label, plain
from dof_core.model.errors import BadInput
from dof_core.model.text import fold
from dof_core.render.sheets.review_sheet import STRENGTHS
from dof_core.signals.decisions import Choice, Decision
from dof_core.signals.verdict import NONE

_INPUTS = ("decision", "category", "vertical", "strength", "same_as", "note")
_COLUMNS = {fold(name): name for name in ("event_id", "analyst", *_INPUTS)}
_CHOICES: dict[str, Choice] = {"accept": "accept", "accepted": "accept", "reject": "reject", "rejected": "reject"}
_STRENGTHS = {
    f"{strength}{decimals}": strength for strength in STRENGTHS for decimals in ("", ".0", ",0", ".00", ",00")
}
_MOST_PROBLEMS = 200


@dataclass(slots=True)
class _Row:
    sheet: str
    number: int
    cells: list[str]
    columns: Mapping[str, list[int]]
    problems: list[str] = field(default_factory=list)

    def text(self, column: str) -> str:
        """An analyst's extra column may repeat a heading. Then notes add up, and other values must agree."""
        filled = {fold(text) or text: text for text in map(self._cell, self.columns.get(column, ())) if text}
        if len(filled) > 1 and column not in {"note", "analyst"}:
            self.fault(column, "two columns have this heading and differ; rename the one that you added")
            return next(iter(filled.values()))
        return "; ".join(filled.values())

    def fault(self, column: str, problem: str) -> None:
        letter = xl_col_to_name(self.columns[column][0])
        self.problems.append(f"{self.place}, column {letter} ({_heading(column)}): {problem}.")

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"

    def _cell(self, index: int) -> str:
        return plain(self.cells[index]) if index < len(self.cells) else ""


def read_review(content: bytes, file_name: str, taxonomy: Taxonomy, known_event_ids: Collection[str]) -> list[Decision]:
    """One decision for each event whose row was filled, in the order of the event ids."""
    sheets = [(sheet, _find_header(sheet, file_name)) for sheet in read_sheets(content, file_name)]
    if not any(header for _, header in sheets):
        raise BadInput(
            f"{file_name} has no sheet with the headings Event ID and Decision. Import a filled review.xlsx."
        )
    known = {event_id.casefold(): event_id for event_id in known_event_ids}
    found: dict[str, tuple[Decision, _Row]] = {}
    problems = []
    for row in (row for sheet, header in sheets if header for row in _filled_rows(sheet, *header)):
        decision = _decision(row, taxonomy, known)
        earlier, earlier_row = found.setdefault(decision.event_id, (decision, row))
        if decision.event_id and earlier != decision:
            row.fault("event_id", f"this event is decided differently in {earlier_row.place}; keep one of the two")
        problems += row.problems
    if problems:
        raise BadInput(_refusal(file_name, problems))
    return [found[event_id][0] for event_id in sorted(found)]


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
            place = _Row(sheet.name, number, cells, columns).place
            damage = f"{file_name}, {place}: the heading {_heading(missing[0])} is missing. Put that column back."
    if damage:
        raise BadInput(damage)
    return None


def _filled_rows(sheet: Sheet, header: int, columns: Mapping[str, list[int]]) -> Iterator[_Row]:
    inputs = [index for name in _INPUTS for index in columns.get(name, ())]
    for number, cells in enumerate(sheet.rows, start=1):
        # A sort can move the header below some rows, and pasting two sheets together repeats it.
        is_heading = cells == sheet.rows[header - 1]
        is_title = number < header and sum(map(bool, cells)) < len(columns) - 2
        if not (is_heading or is_title) and any(cells[index] for index in inputs if index < len(cells)):
            yield _Row(sheet.name, number, cells, columns)


def _decision(row: _Row, taxonomy: Taxonomy, known: Mapping[str, str]) -> Decision:
    event_id = _event_id(row, "event_id", known, required=True)
    same_as = _event_id(row, "same_as", known, required=False)
    if same_as and same_as == event_id:
        row.fault("same_as", "this is the row's own event; give the Event ID of the other one")

    typed = {column: row.text(column) for column in ("decision", "category", "vertical", "strength")}
    choice = _CHOICES.get(fold(typed["decision"]))
    category = NONE if fold(typed["category"]) == NONE else taxonomy.category_named(typed["category"])
    vertical = taxonomy.vertical_named(typed["vertical"])
    strength = _STRENGTHS.get(typed["strength"])
    for column, value, allowed in (
        ("decision", choice, ("accept", "reject")),
        ("category", category, taxonomy.categories),
        ("vertical", vertical, taxonomy.verticals),
        ("strength", strength, map(str, STRENGTHS)),
    ):
        if typed[column] and not value:
            row.fault(column, f"{plain(typed[column], 60)!r} is not one of: {', '.join(allowed)}")

    if category == NONE:
        if choice == "accept":
            row.fault("category", "an accepted event needs a category; choose one, or reject it")
        choice, category = "reject", None
    return Decision(
        event_id=event_id,
        choice=choice or ("accept" if category or vertical or strength else None),
        category=category or "",
        vertical=vertical or "",
        strength=strength,
        same_as=same_as,
        note=row.text("note"),
        analyst=row.text("analyst"),
    )


def _event_id(row: _Row, column: str, known: Mapping[str, str], *, required: bool) -> str:
    typed = row.text(column)
    event_id = known.get(typed.casefold(), "")
    if typed and not event_id:
        row.fault(column, f"{plain(typed, 60)!r} is no event of this home; copy the id from the Event ID column")
    elif required and not typed:
        row.fault(column, "the row is filled but has no id; copy it back from the report's review.xlsx")
    return event_id


def _heading(column: str) -> str:
    return "Event ID" if column == "event_id" else label(column)


def _refusal(file_name: str, problems: list[str]) -> str:
    lines = [f"{file_name} has {counted(len(problems), 'bad cell')}, so nothing was imported. Mend and import again."]
    lines += [f"  {problem}" for problem in problems[:_MOST_PROBLEMS]]
    if more := len(problems[_MOST_PROBLEMS:]):
        lines.append(f"  ... and {more:,} more.")
    return "\n".join(lines)
