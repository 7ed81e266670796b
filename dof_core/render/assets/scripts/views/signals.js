// Signals: the week's signals and, for a search, the rumours of any week.

const rumourRows = memoised(() =>
  newestFirst(table("rumours")).map((rumour) => {
    const { name = "", vertical = "", owner = "" } = byId("accounts").get(rumour.account) ?? {};
    return { ...rumour, company: name, vertical, owner, strength: 0, marks: ["Rumour"], isRumour: true };
  }),
);

function rumourDetail(rumour) {
  return [
    note("A rumour is never a signal. It counts as the first stage of a deal."),
    facts({ With: rumour.parties, "Event ID": rumour.id, Account: accountLink("Its whole story", rumour.account) }),
  ];
}

listMakers.signals = (section) =>
  new List(section, {
    rows: table("signals"),
    noun: "signal",
    extra: { rows: rumourRows, noun: "rumour" },
    words: eventWords,
    cells: (s) => [s.company, headlineCell(s), s.vertical, s.category, s.strength || "", s.proof, dayText(s.day)],
    detail: (s) => [s.isRumour ? rumourDetail(s) : eventDetail(s), decisionControls(s.id)],
  });
