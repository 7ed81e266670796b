
// Without this script the views follow one another down the page. With it, the address chooses one.
const sections = [...document.querySelectorAll("main > section")];
const lists = new Map();
let current;

function route() {
  const [, key, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  current = sections.find((section) => section.id === key) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const tab of document.querySelectorAll("nav a")) {
    if (tab.hash === `#${current.id}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  if (!lists.has(current) && current.querySelector(".with-script")) lists.set(current, views[current.id](current));
  if (query) lists.get(current)?.follow(new URLSearchParams(query));
}

document.documentElement.classList.add("scripted");
document.querySelectorAll(".with-script").forEach((part) => (part.hidden = false));
document.querySelectorAll(".without-script").forEach((part) => part.remove());
route();

addEventListener("hashchange", () => {
  route();
  current.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  if (!lists.has(current)) {
    history.pushState(null, "", "#signals");
    route();
  }
  lists.get(current).form.elements.q.focus();
});
// Paper has no "Show more".
addEventListener("beforeprint", () => lists.get(current)?.restart(Infinity));
addEventListener("afterprint", () => lists.get(current)?.restart(PAGE_ROWS));
