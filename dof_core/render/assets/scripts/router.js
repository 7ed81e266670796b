// The address holds the whole view: `#signals?strength=4&sort=-day&open=<row>&at=<the element at the top>`.
// It may also name an element alone. Without this script, the views follow one another down the page.

const SCROLL_REST_MILLISECONDS = 150;
const sections = [...document.querySelectorAll("main > section")];
const listOf = memoised((section) => section.querySelector(".with-script") && listMakers[section.id](section));
const problemLine = document.getElementById("address-problem");
let current;
let scrollTimer;

function route() {
  clearTimeout(scrollTimer);
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const parameters = new URLSearchParams(query);
  const named = placeNamed(name);
  const at = parameters.get("at") ?? (named && !sections.includes(named) ? named.id : null);
  parameters.delete("at");
  showSection(named?.closest("section") ?? sections[0]);

  const list = listOf(current);
  const noFilter = (key) => `This view has no filter “${key}”.`;
  const problems = list ? list.restore(parameters) : [...parameters.keys()].map(noFilter);
  if (name && !named) problems.unshift(`This report has nothing called “${name}”, so it shows the picks.`);
  showProblems(problems);
  const opened = parameters.has("open") ? list?.placeOf(parameters.get("open")) : null;
  if (problems.length) scrollTo(0, 0);
  else scrollBack(list, at ?? opened);
}

function placeNamed(name) {
  // This decodes as an address does, and does not throw at a stray percent sign.
  const place = document.getElementById(new URLSearchParams(`id=${name}`).get("id"));
  return place?.closest("main > section") ? place : null;
}

function showSection(section) {
  current = section;
  for (const other of sections) other.hidden = other !== current;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#${current.id}` ? "page" : null;
  }
}

function showProblems(problems) {
  problemLine.textContent = problems.join(" ");
  problemLine.hidden = !problems.length;
}

/** This browser's history knows the place to the pixel. An address from elsewhere knows the element at the top. */
function scrollBack(list, at) {
  if (history.state) {
    list?.showRows(history.state.rows);
    scrollTo(0, history.state.top);
    return;
  }
  list?.reveal(at);
  const place = at && document.getElementById(at);
  if (place) place.scrollIntoView();
  else scrollTo(0, 0);
}

function placeAtTop() {
  const edge = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) + 2;
  const topOf = (place) => place.getBoundingClientRect().top;
  const passed = [...current.querySelectorAll("[id]:not(h2)")].filter((place) => topOf(place) <= edge);
  return passed.sort((a, b) => topOf(b) - topOf(a))[0];
}

function remember() {
  clearTimeout(scrollTimer);
  if (!problemLine.hidden) return; // The faulty address stays, for its sender to see.
  const list = listOf(current);
  const parameters = list?.parameters() ?? new URLSearchParams();
  const place = placeAtTop();
  if (place || parameters.has("open")) parameters.set("at", place?.id ?? "");
  const address = present([`#${current.id}`, parameters.toString()]).join("?");
  history.replaceState({ top: scrollY, rows: list?.shown }, "", address);
}

function focusSearch(event) {
  const isTyping = dialog.open || event.target.matches("input, select");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  if (!listOf(current)) {
    remember();
    history.pushState(null, "", "#signals");
    route();
  }
  listOf(current).fields.q.focus();
}

/** Paper has no "Show more". */
function showAllForPrint() {
  const list = listOf(current);
  const shown = list?.shown;
  list?.showRows(Infinity);
  addEventListener("afterprint", () => list?.redraw(shown), { once: true });
}

document.documentElement.classList.add("scripted");
document.querySelectorAll(".with-script, dialog").forEach((part) => (part.hidden = false));
document.querySelectorAll(".without-script").forEach((part) => part.remove());
history.scrollRestoration = "manual";
route();

addEventListener("popstate", () => {
  route();
  current.querySelector("h2").focus({ preventScroll: true });
});
addEventListener("listchange", () => {
  showProblems([]);
  remember();
});
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(remember, SCROLL_REST_MILLISECONDS);
});
addEventListener("click", (event) => event.target.closest("a") && remember());
addEventListener("beforeunload", remember);
addEventListener("keydown", focusSearch);
addEventListener("beforeprint", showAllForPrint);
