
const weekSignals = once(() =>
  readRows("signals").map(
    ([id, account, company, headline, href, vertical, category, strength, verification, day, owner, marks], place) => ({
      id, account, company, headline, href, vertical, category, strength, verification, day, owner, marks, place,
    }),
  ),
);
const signalDetails = once(() => readRows("details"));

function signalDetail(signal) {
  const detail = signalDetails()[signal.place];
  if (!detail) return note(`Left out to keep this file small: see event ${signal.id} in signals.xlsx.`);
  const [summary, why, evidence, parties, standing, judge, stack, deal, sources, copies, angle, remark, shared] = detail;
  const linked = sources.map(([name, href]) => link(name, href === true ? signal.href : href));
  const account = allAccounts()[signal.account];
  const facts = {
    Summary: summary,
    "Why it matters": why,
    Angle: angle,
    "Analyst's note": remark,
    Evidence: evidence && `“${evidence}”`,
    With: parties,
    "Also concerns": shared,
    Deal: joined(deal.map(([step, href]) => link(step, href)), " → "),
    "Stacked with": stack,
    Standing: standing,
    Verdict: judge,
    Sources: [...joined(linked, " · "), copies > sources.length && ` and ${copies - sources.length} more`],
    Owner: signal.owner,
    "Event ID": signal.id,
    Account: account ? [element("a", { href: `#accounts?open=${encodeURIComponent(account.id)}` }, "Timeline")] : "",
  };
  const filled = Object.entries(facts).filter(([, value]) => value.length);
  return element("dl", {}, filled.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

views.signals = (section) =>
  new List(section, {
    rows: weekSignals(),
    noun: "signal",
    words: (s) => [s.company, s.headline, s.vertical, s.category, s.owner, s.id, ...(signalDetails()[s.place] ?? []).slice(0, 4)],
    cells: (s) => [
      s.company,
      [link(s.headline, s.href), ...marks(s.marks)],
      s.vertical,
      s.category,
      s.strength,
      s.verification,
      dayText(s.day),
    ],
    detail: signalDetail,
  });
