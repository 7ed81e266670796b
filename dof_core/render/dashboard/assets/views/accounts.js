
const allAccounts = once(() =>
  readRows("accounts").map((account, place) => ({ ...account, place, marks: account.stacked ? ["Stacked"] : [] })),
);
const earlierEntries = once(() => readRows("timeline"));

function timeline(account) {
  const monday = Date.parse(document.querySelector("main").dataset.monday);
  const earlier = earlierEntries()
    .filter(([place]) => place === account.place)
    .map(([, daysBefore, category, strength, headline, href, mark]) => {
      const day = new Date(monday - daysBefore * 86_400_000).toISOString().slice(0, 10);
      return { day, category, strength, headline, href, marks: [mark] };
    });
  const entries = [...weekSignals().filter((signal) => signal.account === account.place), ...earlier];
  entries.sort((a, b) => b.day.localeCompare(a.day));
  const item = (entry) =>
    element(
      "li",
      {},
      element("time", { dateTime: entry.day }, dayText(entry.day)),
      element("span", { className: "note" }, entry.category, entry.strength ? `, strength ${entry.strength}` : ""),
      element("span", {}, link(entry.headline, entry.href), marks(entry.marks.filter((mark) => mark !== "Stacked"))),
    );
  const missing = account.entries - entries.length;
  return [
    element("ol", { className: "timeline" }, entries.map(item)),
    note(account.entries ? "" : "No signal is on record for this account."),
    note(missing > 0 && `${numberText(missing)} older entries are left out to keep this file small: see earlier weeks.`),
  ];
}

views.accounts = (section) =>
  new List(section, {
    rows: allAccounts().slice().sort((a, b) => b.thisWeek - a.thisWeek),
    noun: "account",
    words: (a) => [a.name, a.vertical, a.owner],
    cells: (a) => [[a.name, ...marks(a.marks)], a.vertical, a.owner, a.reach, a.thisWeek, a.total, dayText(a.latest)],
    detail: timeline,
  });
