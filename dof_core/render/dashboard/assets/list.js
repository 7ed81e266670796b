"use strict";

// Outside text only ever becomes text nodes: nothing here parses HTML.
const PAGE_ROWS = 100;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Each scripted view registers a function here. It runs when the view is first shown, and returns its list.
const views = {};

function once(make) {
  let value;
  return () => (value ??= make());
}

const readRows = (name) => JSON.parse(document.getElementById(`data-${name}`).textContent);
const dayText = (iso) => iso && `${Number(iso.slice(8))} ${MONTHS[iso.slice(5, 7) - 1]} ${iso.slice(0, 4)}`;
const numberText = (number) => number.toLocaleString("en");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const link = (words, href) => (href ? element("a", { href, target: "_blank", rel: "noopener noreferrer" }, words) : words);
const note = (words) => words && element("p", { className: "note" }, words);
const joined = (nodes, separator) => nodes.flatMap((node, n) => (n ? [separator, node] : [node]));
const marks = (names) =>
  names.filter(Boolean).flatMap((name) => [" ", element("span", { className: "mark" }, name)]);

// Search, filters, sorting and paging over the markup of the `listing` macro.
class List {
  constructor(section, { rows, noun, words, cells, detail }) {
    Object.assign(this, { rows, noun, words, cells, detail, sort: null, opened: new Set() });
    this.form = section.querySelector("form");
    this.body = section.querySelector("tbody");
    this.count = section.querySelector(".count");
    this.more = section.querySelector(".more");
    this.headings = [...section.querySelectorAll("thead th")];
    this.selects = [...this.form.querySelectorAll("select")];
    this.selects.forEach((select) => this.offerChoices(select));

    this.form.addEventListener("input", () => this.filter());
    this.form.addEventListener("change", (event) => event.target.matches("select") && this.filter());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", () => setTimeout(() => this.filter()));
    this.more.addEventListener("click", () => this.extend(PAGE_ROWS).querySelector("a, button")?.focus());
    for (const button of section.querySelectorAll("[data-sort]")) {
      button.addEventListener("click", () => this.sortBy(button));
    }
    this.filter();
  }

  offerChoices(select) {
    const values = [...new Set(this.rows.flatMap((row) => row[select.name]))].filter(Boolean).sort(collator.compare);
    select.append(...values.map((value) => new Option(value, value)));
    select.closest("label").hidden = !values.length;
  }

  // A link to a view carries its filters, or the row to open.
  follow(parameters) {
    for (const field of [this.form.elements.q, ...this.selects]) field.value = parameters.get(field.name) ?? "";
    this.only = this.rows.find((row) => row.id && row.id === parameters.get("open"));
    if (this.only) {
      this.opened.add(this.only);
      this.form.elements.q.value = this.only.name;
    }
    this.filter();
  }

  filter() {
    const query = this.form.elements.q.value;
    const terms = folded(query).split(/\s+/).filter(Boolean);
    const chosen = this.selects.filter((select) => select.value).map(({ name, value }) => [name, value]);
    const has = (value, wanted) => (Array.isArray(value) ? value.includes(wanted) : value === wanted);
    if (query !== this.only?.name) this.only = null;
    this.matches = (this.only ? [this.only] : this.rows).filter(
      (row) =>
        chosen.every(([name, value]) => has(row[name], value)) &&
        terms.every((term) => (row.haystack ??= folded(this.words(row).join(" "))).includes(term)),
    );
    if (this.sort) {
      const { key, sign } = this.sort;
      const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
      this.matches.sort((a, b) => sign * compare(a[key], b[key]));
    }
    const all = `${numberText(this.rows.length)} ${this.noun}${this.rows.length === 1 ? "" : "s"}`;
    const named = chosen.map(([, value]) => value).concat(query.trim() ? `“${query.trim()}”` : []);
    this.count.textContent = named.length ? `${numberText(this.matches.length)} of ${all}: ${named.join(", ")}` : all;
    this.restart(PAGE_ROWS);
  }

  sortBy(button) {
    const key = button.dataset.sort;
    const largestFirst = typeof this.rows[0]?.[key] === "number" || ["day", "latest"].includes(key);
    const sign = this.sort?.key === key ? -this.sort.sign : largestFirst ? -1 : 1;
    this.sort = { key, sign };
    this.headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    button.parentElement.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.filter();
  }

  restart(rows) {
    this.shown = 0;
    this.body.replaceChildren();
    this.extend(rows);
  }

  // Shows so many more rows, and returns the first of them.
  extend(rows) {
    const added = this.matches.slice(this.shown, this.shown + rows);
    const lines = added.flatMap((row) => this.lines(row));
    for (const line of lines) this.body.append(line);
    this.shown += added.length;
    this.more.hidden = this.shown >= this.matches.length;
    this.more.textContent = `Show more (${numberText(this.matches.length - this.shown)} left)`;
    return lines[0];
  }

  lines(row) {
    const [name, ...rest] = this.cells(row);
    const line = element("tr", {}, element("th", { scope: "row" }, name));
    rest.forEach((content, n) => {
      const { className, textContent } = this.headings[n + 1];
      line.appendChild(element("td", { className }, content)).dataset.label = textContent;
    });
    if (!this.detail) return [line];

    const toggle = element("button", { type: "button", className: "toggle" }, [...line.firstChild.childNodes]);
    const panel = element("tr", { className: "detail" });
    const draw = () => {
      const open = this.opened.has(row);
      toggle.setAttribute("aria-expanded", open);
      panel.hidden = !open;
      if (open) panel.replaceChildren(element("td", { colSpan: this.headings.length }, this.detail(row)));
    };
    toggle.addEventListener("click", () => {
      if (!this.opened.delete(row)) this.opened.add(row);
      draw();
    });
    line.firstChild.append(toggle);
    draw();
    return [line, panel];
  }
}
