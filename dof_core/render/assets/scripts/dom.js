// Building the page's parts. Outside text only ever becomes text nodes: nothing here parses HTML.
"use strict";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const numberFormat = new Intl.NumberFormat("en");

const dayText = (iso) => iso && `${Number(iso.slice(8))} ${MONTHS[iso.slice(5, 7) - 1]} ${iso.slice(0, 4)}`;
const counted = (number, noun, plural = `${noun}s`) => `${numberFormat.format(number)} ${number === 1 ? noun : plural}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Children may be nested in lists, and those that are empty or false are left out. */
function element(tag, { dataset, ...properties }, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  if (dataset) Object.assign(node.dataset, dataset);
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const joined = (nodes, separator) => nodes.map((node, n) => [n > 0 && separator, node]);
const note = (...words) => present(words).length > 0 && element("p", { className: "note" }, words);
const marks = (names) => names.map((name) => [" ", element("span", { className: "mark" }, name)]);
const button = (words, onclick) => element("button", { type: "button", onclick }, words);

function link(words, href) {
  return href ? element("a", { href, target: "_blank", rel: "noopener noreferrer" }, words) : words;
}

function accountLink(words, id) {
  return element("a", { href: `#accounts?open=${encodeURIComponent(id)}` }, words);
}

/** Every second piece goes into an element of this kind. */
const alternating = (pieces, tag) => pieces.map((piece, n) => (n % 2 ? element(tag, {}, piece) : piece));
const withCode = (text) => alternating(text.split("`"), "code");
const markedLines = (lines, tag) => lines.map((pieces) => element("div", {}, alternating(pieces, tag)));

/** A list of names and values, without the empty ones. */
function facts(values) {
  const filled = Object.entries(values).filter(([, value]) => present([value]).length);
  const pairs = filled.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", {}, pairs);
}
