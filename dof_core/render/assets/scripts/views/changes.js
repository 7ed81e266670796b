// Page changes: what each page said before, and what it says now.

function changeDetail(change) {
  const told = facts({
    Summary: change.summary,
    "To review": change.why,
    Proof: `${change.proof}: seen on the company's own page. ${change.confidence}% sure of what it means.`,
    "Event ID": change.id,
    Account: accountLink("Its whole story", change.account),
  });
  return [told, decisionControls(change.id)];
}

listMakers.changes = (section) => {
  noteLeftOut(section, "changes", "minor change", "page_changes.xlsx");
  return new List(section, {
    rows: table("changes"),
    noun: "page change",
    words: (c) => [c.company, ...otherNames(c.account), c.headline, c.summary, c.searchText, c.id],
    cells: (c) => [
      c.company,
      [headlineCell(c), note(`${c.surface} page · ${c.proof}`)],
      markedLines(c.before, "del"),
      markedLines(c.after, "ins"),
      c.importance.toFixed(2),
      dayText(c.day),
    ],
    detail: changeDetail,
  });
};
