// Search, filters, sorting and paging over the markup of the `listing` macro.

const PAGE_ROWS = 50;
const DESCENDING_FIRST = ["strength", "importance", "thisWeek", "total", "day", "latest"];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Each view with a list puts a function here that makes it. */
const listMakers = {};

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));

/** A number says nothing without its filter's name. */
function filterText(select) {
  return present([Number(select.value) > 0 && select.dataset.filter, select.selectedOptions[0].text]).join(" ");
}

/** A number is the least that a row may have. */
function passes(value, wanted) {
  if (Array.isArray(value)) return value.includes(wanted);
  return typeof value === "number" ? value >= Number(wanted) : value === wanted;
}

class List {
  #opened = new Set();
  #texts = new Map();
  #matches = [];
  shown = 0;

  /**
   * `words` gives what a search looks in, `cells` a row's columns, and `detail` the panel that it opens.
   * `extra` has the `rows` that only a search lists, and their `noun`.
   */
  constructor(section, { rows, noun, words, cells, detail, extra }) {
    Object.assign(this, { section, rows, noun, words, cells, detail, extra });
    this.form = section.querySelector(".filters");
    this.fields = this.form.elements;
    this.filters = [...this.form.querySelectorAll("[data-filter]")];
    this.headings = [...section.querySelectorAll(".with-script thead th")];
    this.body = section.querySelector(".with-script tbody");
    this.more = section.querySelector(".more");
    this.form.querySelectorAll("[data-from-rows]").forEach((select) => this.#offerValues(select));

    this.form.addEventListener("input", (event) => event.target === this.fields.q && this.#changed());
    this.form.addEventListener("change", (event) => event.target !== this.fields.q && this.#changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", (event) => {
      event.preventDefault();
      this.restore(new URLSearchParams());
      this.#announce();
    });
    this.more.addEventListener("click", () => {
      const firstAdded = this.showRows(this.shown + PAGE_ROWS);
      firstAdded.querySelector("button").focus();
      this.#announce();
    });
    for (const heading of section.querySelectorAll("[data-sort]")) {
      heading.addEventListener("click", () => this.#sortBy(heading.dataset.sort));
    }
  }

  /** The list's state, for the address. */
  parameters() {
    const chosen = [...this.filters, this.fields.sort].filter((select) => select.selectedIndex > 0);
    const pairs = [["q", this.fields.q.value], ...chosen.map(({ name, value }) => [name, value])];
    const opened = this.#matches.filter((row) => this.#opened.has(row.id)).map((row) => ["open", row.id]);
    return new URLSearchParams([...pairs, ...opened].filter(([, value]) => value));
  }

  /** Takes the state from an address, and returns a sentence for each part of it that means nothing here. */
  restore(parameters) {
    this.fields.q.value = "";
    for (const select of [...this.filters, this.fields.sort]) select.selectedIndex = 0;
    this.#opened.clear();
    const problems = [...parameters].map(([name, value]) => this.#apply(name, value));
    this.#filter();
    return problems.filter(Boolean);
  }

  placeOf(id) {
    return `${this.section.id}-${id}`;
  }

  /** Shows enough rows for the one with this element id to stand at the top of the window. */
  reveal(place) {
    const index = this.#matches.findIndex((row) => this.placeOf(row.id) === place);
    if (index >= 0) this.showRows(index + PAGE_ROWS / 2);
  }

  /** Shows at least so many rows, and returns the first that it added. */
  showRows(count) {
    const added = this.#matches.slice(this.shown, count).map((row) => this.#line(row));
    for (const [line, panel] of added) this.body.append(...present([line, panel]));
    this.shown += added.length;
    this.more.hidden = this.shown >= this.#matches.length;
    this.more.textContent = `Show more (${numberFormat.format(this.#matches.length - this.shown)} left)`;
    return added[0]?.[0];
  }

  redraw(count) {
    this.shown = 0;
    this.body.replaceChildren();
    this.showRows(count);
  }

  #offerValues(select) {
    const values = [...new Set(this.rows.flatMap((row) => row[select.name]))].filter(Boolean).sort(collator.compare);
    select.append(...values.map((value) => new Option(value, value)));
    select.closest("label").hidden = !values.length;
  }

  #apply(name, value) {
    const select = [...this.filters, this.fields.sort].find((field) => field.name === name);
    if (name === "q") {
      this.fields.q.value = value;
    } else if (name === "open") {
      const has = (rows) => rows?.some((row) => row.id === value);
      if (!has(this.rows) && !has(this.extra?.rows())) return `This report has no ${this.noun} “${value}”.`;
      this.#opened.add(value);
    } else if (!select) {
      return `This list has no filter “${name}”, so it is ignored.`;
    } else if ([...select.options].some((option) => option.value === value)) {
      select.value = value;
    } else {
      return `This list has no ${select.dataset.filter ?? "order"} “${value}”, so that is ignored.`;
    }
  }

  #changed() {
    this.#filter();
    this.#announce();
  }

  #announce() {
    this.section.dispatchEvent(new Event("listchange", { bubbles: true }));
  }

  #sortBy(key) {
    const [first, second] = DESCENDING_FIRST.includes(key) ? [`-${key}`, key] : [key, `-${key}`];
    this.fields.sort.value = this.fields.sort.value === first ? second : first;
    this.#changed();
  }

  #filter() {
    const query = this.fields.q.value.trim();
    const terms = folded(query).split(/\s+/).filter(Boolean);
    const chosen = this.filters.filter((select) => select.value);
    const conditions = chosen.map(({ name, value }) => [name, value]);
    const isMatch = (row) =>
      conditions.every(([name, value]) => passes(row[name], value)) &&
      terms.every((term) => this.#textOf(row).includes(term));
    const found = this.rows.filter(isMatch);
    const extras = query && this.extra ? this.extra.rows().filter(isMatch) : [];
    this.#matches = this.#sorted([...found, ...extras]);

    const names = present([chosen.map(filterText), query && `“${query}”`]);
    const all = counted(this.rows.length, this.noun);
    const also = extras.length ? `, and ${counted(extras.length, this.extra.noun)}` : "";
    const some = `${numberFormat.format(found.length)} of ${all}${also}: ${names.join(", ")}`;
    this.section.querySelector(".count").textContent = names.length ? some : all;
    this.redraw(PAGE_ROWS);
  }

  #textOf(row) {
    if (!this.#texts.has(row)) this.#texts.set(row, folded(this.words(row).join(" ")));
    return this.#texts.get(row);
  }

  #sorted(rows) {
    const order = this.fields.sort.value;
    const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
    for (const heading of this.headings) {
      heading.ariaSort = heading.className === key ? (sign > 0 ? "ascending" : "descending") : null;
    }
    return key ? rows.sort((a, b) => sign * compare(a[key], b[key])) : rows;
  }

  /** A row's line, and its panel if that is open. */
  #line(row) {
    const [name, ...rest] = this.cells(row);
    const isOpen = this.#opened.has(row.id);
    const toggle = element("button", { type: "button", className: "toggle", ariaExpanded: isOpen }, name);
    const cells = rest.map((content, n) => {
      const { className, textContent } = this.headings[n + 1];
      return element("td", { className, dataset: { label: textContent } }, content);
    });
    const line = element("tr", { id: this.placeOf(row.id) }, element("th", { scope: "row" }, toggle), cells);
    toggle.addEventListener("click", () => {
      const wasOpen = this.#opened.delete(row.id);
      if (wasOpen) {
        line.nextElementSibling.remove();
      } else {
        this.#opened.add(row.id);
        line.after(this.#panel(row));
      }
      toggle.ariaExpanded = !wasOpen;
      this.#announce();
    });
    return [line, isOpen && this.#panel(row)];
  }

  #panel(row) {
    return element("tr", { className: "detail" }, element("td", { colSpan: this.headings.length }, this.detail(row)));
  }
}
