
views.changes = (section) => {
  const rows = readRows("changes");
  const introduction = section.querySelector("[data-total]");
  const missing = introduction.dataset.total - rows.length;
  if (missing) introduction.append(` The ${numberText(missing)} least important are only in page_changes.xlsx.`);
  return new List(section, {
    rows,
    noun: "page change",
    words: (c) => [c.company, c.title, c.summary, c.before, c.after],
    cells: (c) => [
      c.company,
      [link(c.title, c.link), ...marks([c.review]), note(c.summary), note(`${c.surface} page · ${c.confidence}`)],
      c.before || "–",
      c.after || "–",
      c.importance.toFixed(2),
      dayText(c.day),
    ],
  });
};
