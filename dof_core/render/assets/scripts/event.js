// An event as every list shows it.

const headlineCell = (event) => [link(event.headline, event.href), marks(event.marks)];
const verdictText = (event) =>
  present([event.category || "No category", event.strength > 0 && `strength ${event.strength}`]).join(", ");
const beforeAndAfter = (change) => ({
  Before: markedLines(change.before, "del"),
  After: markedLines(change.after, "ins"),
});

/** What a search looks in. */
function eventWords(event) {
  const { summary, whyItMatters, evidence, parties, sharedWith } = byId("details").get(event.id) ?? event;
  const told = [event.headline, summary, whyItMatters, evidence, parties, sharedWith];
  return [event.company, ...otherNames(event.account), event.vertical, event.category, event.owner, event.id, ...told];
}

function eventDetail(event) {
  const detail = byId("details").get(event.id);
  const account = byId("accounts").has(event.account) && accountLink("Its whole story", event.account);
  return [
    facts({ ...(detail && detailFacts(event, detail)), Owner: event.owner, "Event ID": event.id, Account: account }),
    !detail && note("The detail is left out to keep this file small: see signals.xlsx or review.xlsx."),
  ];
}

function detailFacts(event, detail) {
  const sources = detail.sources.map(([name, href]) => link(name, href === true ? event.href : href));
  const stages = detail.deal.map(([stage, href]) => link(stage, href));
  return {
    Summary: detail.summary,
    "Why it matters": detail.whyItMatters,
    Angle: detail.angle,
    "Analyst's note": detail.note,
    Evidence: detail.evidence && `“${detail.evidence}”`,
    Role: detail.role,
    With: detail.parties,
    Sum: detail.amount,
    "Also concerns": detail.sharedWith,
    Deal: joined(stages, " → "),
    "Stacked with": detail.stack,
    Standing: detail.standing,
    Proof: detail.proof,
    Sources: [joined(sources, " · "), detail.moreSources > 0 && ` and ${detail.moreSources} more`],
  };
}
