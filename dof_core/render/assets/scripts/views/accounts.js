// Accounts: each opens its whole story.

const STORY_SECTIONS = ["Signals", "Rumours", "Held for review", "Page changes"];

function accountStory(account) {
  const family = account.family.map((id) => accountLink(byId("accounts").get(id).name, id));
  const earlier = [...rowsOfAccount("timeline", account.id), ...rowsOfAccount("rumours", account.id)];
  const entries = newestFirst([...thisWeeksEntries(account.id), ...earlier]);
  const missing = account.entries - earlier.length;
  const story = [
    facts({
      Owner: account.owner || "None named",
      Type: account.type,
      Ticker: account.ticker,
      "Also called": account.aliases,
      Website: link(account.website, account.website),
      Parent: account.parent,
      Family: joined(family, " · "),
    }),
    STORY_SECTIONS.map((title) => storySection(title, entries)),
    !entries.length && !missing && note("Nothing is on record for this account."),
    missing > 0 && note(`To keep this file small, it leaves out ${counted(missing, "older entry", "older entries")}.`),
    sourcesSection(rowsOfAccount("sources", account.id)),
    note(withCode(`For a page to print: \`dof brief ${account.id}\``)),
  ];
  return element("div", { className: "story" }, story);
}

/** An event is listed once, even if it is both held and picked, or both a page change and a signal. */
function thisWeeksEntries(id) {
  const asEntry = (section) => (event) => ({ ...event, section, about: verdictText(event) });
  const entries = [
    ...rowsOfAccount("waiting", id).map(asEntry("Held for review")),
    ...rowsOfAccount("changes", id).map((c) => ({ ...c, section: "Page changes", about: `${c.surface} page` })),
    ...rowsOfAccount("signals", id).map(asEntry("Signals")),
  ];
  return new Map(entries.map((entry) => [entry.id, entry])).values();
}

function storySection(title, entries) {
  const items = entries.filter((entry) => entry.section === title).map(storyEntry);
  return items.length > 0 && [element("h4", {}, title), element("ol", { className: "timeline" }, items)];
}

function storyEntry(entry) {
  const change = byId("changes").get(entry.id);
  const isWaiting = byId("waiting").has(entry.id);
  const told = [
    headlineCell(entry),
    change && facts(beforeAndAfter(change)),
    isWaiting && [note(byId("waiting").get(entry.id).why), decisionControls(entry.id)],
  ];
  return element(
    "li",
    {},
    element("time", { dateTime: entry.day }, dayText(entry.day)),
    element("span", { className: "note" }, `${entry.about} · ${entry.proof}`),
    element("div", { className: "lead" }, told),
  );
}

function sourcesSection(statuses) {
  const item = ({ source, state, cause, nextStep }) =>
    element(
      "li",
      {},
      element("span", {}, source),
      element("span", { className: nextStep ? "alert" : "note" }, state),
      element("div", {}, cause, nextStep && note(withCode(nextStep))),
    );
  const list = element("ul", { className: "sources" }, statuses.map(item));
  return [element("h4", {}, "What was read this week"), statuses.length ? list : note("No source looked for it.")];
}

function accountWords(account) {
  const events = ["signals", "waiting", "rumours"].flatMap((name) => rowsOfAccount(name, account.id));
  const told = events.map((event) => [event.headline, event.parties]);
  return [account.name, account.ticker, account.aliases, account.parent, account.vertical, account.owner, ...told];
}

listMakers.accounts = (section) =>
  new List(section, {
    rows: table("accounts"),
    noun: "account",
    words: accountWords,
    cells: (a) => [[a.name, marks(a.marks)], a.vertical, a.owner, a.reach, a.thisWeek, a.total, dayText(a.latest)],
    detail: accountStory,
  });
