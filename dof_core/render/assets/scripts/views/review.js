// Review: what waits for a decision, and the rejected events that one could rescue.

function evidenceOf(event) {
  const change = byId("changes").get(event.id);
  const evidence = byId("details").get(event.id)?.evidence;
  if (change) return facts(beforeAndAfter(change));
  return evidence && evidence !== event.headline && element("blockquote", {}, `“${evidence}”`);
}

listMakers.review = (section) => {
  noteLeftOut(section, "rejected", "rejected event", "review.xlsx");
  return new List(section, {
    rows: ["waiting", "rejected"].flatMap((state) => table(state).map((event) => ({ ...event, state }))),
    noun: "event",
    words: eventWords,
    cells: (event) => [
      event.company,
      [headlineCell(event), evidenceOf(event), note(`${dayText(event.day)} · ${event.proof}`)],
      verdictText(event),
      event.why,
      decisionControls(event.id),
    ],
    detail: eventDetail,
  });
};
