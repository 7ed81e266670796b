// The buttons on each event, the form behind them, and the bar that says what has become of the decisions.

const STATE_TEXTS = { unsaved: "not saved yet", saved: "saved in the sheet", stored: "stored" };
const dialog = document.getElementById("decision-form");
const decisionForm = dialog.querySelector("form");
const bar = document.getElementById("decision-bar");

const decisionControls = (id) => addControls(element("div", { dataset: { decide: id } }));

function addControls(holder) {
  const event = eventById(holder.dataset.decide);
  if (!event) return holder;
  const buttons = [
    button("Accept", () => (canAccept(event) ? decideAtOnce(event, "accept") : openForm(event))),
    button("Reject", () => decideAtOnce(event, "reject")),
    button("Correct or pin…", () => openForm(event)),
  ];
  const standing = element("span", { className: "standing", dataset: { id: event.id } });
  holder.replaceChildren(element("span", { className: "buttons" }, buttons), standing);
  drawStanding(standing);
  return holder;
}

/** What was decided on this page, or else what the report already shows. */
function drawStanding(standing) {
  const entry = decisions.entries.get(standing.dataset.id);
  const inReport = byId("decided").get(standing.dataset.id)?.text ?? "";
  const text = entry ? `${decisionText(entry.decision)}: ${STATE_TEXTS[entry.state]}` : inReport;
  const undo = () => {
    standing.previousElementSibling.firstElementChild.focus();
    decisions.forget([entry]);
  };
  standing.replaceChildren(...present([capitalised(text), entry?.state === "unsaved" && [" ", button("Undo", undo)]]));
}

function decisionText({ choice, reason, category, vertical, strength, pinned, same_as, ...texts }) {
  return present([
    choice && `${choice}ed`,
    same_as && "same as another event",
    reason,
    category,
    vertical,
    strength && `strength ${strength}`,
    pinned !== undefined && (pinned ? "pinned" : "unpinned"),
    (texts.headline || texts.amount || texts.why_it_matters) && "reworded",
    texts.note && `“${texts.note}”`,
  ]).join(", ");
}

/** An event that is no signal yet needs a category. A page change can be confirmed without one. */
const canAccept = (event) => Boolean(event.category) || byId("changes").has(event.id);

/** A second click on the same button keeps the corrections that went with the first. */
async function decideAtOnce(event, choice) {
  const earlier = decisions.entries.get(event.id)?.decision;
  const kept = earlier?.choice === choice ? earlier : { note: earlier?.note };
  const problem = await decisions.record({ ...kept, event_id: event.id, choice });
  if (problem) openForm(event, problem);
}

function openForm(event, problem = "") {
  const fields = decisionForm.elements;
  const evidence = byId("details").get(event.id)?.evidence;
  decisionForm.reset();
  decisionForm.dataset.id = event.id;
  dialog.querySelector(".kicker").textContent = event.company;
  dialog.querySelector("h3").textContent = event.headline;
  dialog.querySelector("blockquote").textContent = evidence && evidence !== event.headline ? `“${evidence}”` : "";
  dialog.querySelector("[role=alert]").textContent = problem;
  fields.same_as.replaceChildren(new Option("Choose an event", ""), ...sameAsOptions(event));

  const { choice, pinned, ...values } = decisions.entries.get(event.id)?.decision ?? { choice: "accept" };
  fields.mode.value = choice ?? "merge";
  fields.pinned.value = { true: "yes", false: "no" }[pinned] ?? "";
  for (const [name, value] of Object.entries(values)) if (fields[name]) fields[name].value = value ?? "";
  adaptForm();
  dialog.showModal();
}

function sameAsOptions(event) {
  const rows = ["signals", "waiting", "timeline"].flatMap((name) => rowsOfAccount(name, event.account));
  const others = new Map(rows.filter((row) => row.id !== event.id).map((row) => [row.id, row]));
  return newestFirst(others.values()).map((row) => new Option(`${dayText(row.day)}: ${row.headline}`, row.id));
}

/** Offers only what goes together, so that a saved sheet is not refused later. */
function adaptForm() {
  const fields = decisionForm.elements;
  const event = eventById(decisionForm.dataset.id);
  for (const group of decisionForm.querySelectorAll("[data-mode]")) {
    group.disabled = group.hidden = group.dataset.mode !== fields.mode.value;
  }
  const isRanked = fields.strength.value !== "" || fields.pinned.value === "yes";
  fields.category.required = isRanked ? !event.category : !canAccept(event);
  fields.other_name.disabled = fields.reason.value !== "another company";
}

function decisionInForm() {
  const filled = [...new FormData(decisionForm)].map(([name, text]) => [name, text.trim()]).filter(([, text]) => text);
  const { mode, strength, pinned, ...texts } = Object.fromEntries(filled);
  return {
    ...texts,
    event_id: decisionForm.dataset.id,
    choice: mode === "merge" ? undefined : mode,
    strength: strength && Number(strength),
    pinned: pinned && pinned === "yes",
  };
}

function barText() {
  const [unsaved, saved, stored] = Object.keys(STATE_TEXTS).map((state) => decisions.inState(state).length);
  if (unsaved) return `${decisions.serverProblem} ${counted(unsaved, "decision")} not saved yet.`.trim();
  if (saved) return `Saved ${counted(saved, "decision")}. To apply: \`dof review import ${SHEET_NAME}\``;
  if (decisions.isRebuilt) return "The week has been rebuilt.";
  return stored ? `Stored ${counted(stored, "decision")}. The week is being rebuilt; Dagster shows the run.` : "";
}

function drawDecisions() {
  document.querySelectorAll(".standing").forEach(drawStanding);
  bar.hidden = !barText();
  bar.querySelector("[role=status]").replaceChildren(...withCode(barText()));
  bar.querySelector(".sheet").hidden = !decisions.inState("unsaved", "saved").length;
  bar.elements.reload.hidden = !decisions.isRebuilt;
}

decisionForm.addEventListener("change", adaptForm);
decisionForm.elements.cancel.addEventListener("click", () => dialog.close());
decisionForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const problem = await decisions.record(decisionInForm());
  if (problem) dialog.querySelector("[role=alert]").textContent = problem;
  else dialog.close();
});

bar.addEventListener("submit", (event) => {
  event.preventDefault();
  const entries = decisions.inState("unsaved", "saved");
  const analyst = bar.elements.analyst.value.trim();
  storage.write("analyst", analyst);
  saveSheet(entries.map(({ decision }) => ({ ...decision, analyst })));
  decisions.markSaved(entries);
});
bar.elements.discard.addEventListener("click", () => {
  const unsaved = decisions.inState("unsaved").length;
  if (unsaved && !confirm(`Discard ${counted(unsaved, "decision")} that no sheet holds?`)) return;
  decisions.forget(decisions.inState("unsaved", "saved"));
});
bar.elements.reload.addEventListener("click", () => location.reload());
bar.elements.analyst.value = storage.read("analyst") ?? "";

document.querySelectorAll("[data-decide]").forEach(addControls);
decisions.addEventListener("change", drawDecisions);
drawDecisions();
