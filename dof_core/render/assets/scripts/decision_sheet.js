// Decisions as the CSV file that `dof review import` reads.

const SHEET_NAME = `review-${MONDAY}.csv`;
const SHEET_HEADINGS = {
  event_id: "Event ID",
  choice: "Decision",
  category: "Category",
  vertical: "Vertical",
  strength: "Strength",
  pinned: "Pin",
  reason: "Reason",
  other_name: "Other company",
  same_as: "Same as",
  headline: "New headline",
  amount: "New sum",
  why_it_matters: "New why it matters",
  note: "Note",
  analyst: "Analyst",
};

/** A spreadsheet calculates nothing that follows the guard. */
const inert = (value, guard) => String(value ?? "").replace(/^(?=[=+\-@])/, guard);
const csvLine = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");

function sheetLine(decision) {
  // The import strips a space, so what was typed arrives as it was. It does not read the last two cells.
  const typed = Object.keys(SHEET_HEADINGS).map((name) => inert(decision[name], " "));
  const event = eventById(decision.event_id);
  return csvLine([...typed, inert(event.company, "'"), inert(event.headline, "'")]);
}

function saveSheet(sheetDecisions) {
  const lines = [csvLine([...Object.values(SHEET_HEADINGS), "Account", "Story"]), ...sheetDecisions.map(sheetLine)];
  const file = new Blob(["\uFEFF", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: SHEET_NAME }).click();
}
