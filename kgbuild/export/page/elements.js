// Builds elements and short texts. Text from documents only ever becomes text nodes, never markup.

const PAGE = 40;

const byId = (id) => document.getElementById(id);
const children = (items) => items.flat(Infinity).filter(Boolean);

function el(tag, className, ...items) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children(items));
  return element;
}

function fill(element, ...items) {
  element.replaceChildren(...children(items));
}

function button(label, action, className = "") {
  const element = el("button", className, label);
  element.addEventListener("click", action);
  return element;
}

function checkbox(value, checked) {
  return Object.assign(el("input"), { type: "checkbox", autocomplete: "off", value, checked });
}

/** Makes an element answer a click or the Enter key. */
function pressable(element, action) {
  element.tabIndex = 0;
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => event.key === "Enter" && event.target === element && action());
  return element;
}

/** The first items, and a button for more. `holder` wraps that button where a list needs it. */
function paged(items, render, size = PAGE, holder = (more) => more) {
  const rest = items.slice(size);
  const more = rest.length && holder(button(`Show more (${figure(rest.length)})`, () => {
    const next = paged(rest, render, Math.max(size, PAGE), holder);
    more.replaceWith(...next);
    (next[0].querySelector("a, button, input") ?? next[0]).focus({ preventScroll: true });
  }, "more"));
  return children([items.slice(0, size).map((item) => render(item)), more]);
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
const clipped = (text, length) => (text.length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);

/** Each value with its count, the commonest first. */
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
}

/** "reports/2019/q3.pdf" has the name "q3.pdf" and the folder "reports/2019/". */
function fileParts(path) {
  const name = path.match(/[^/\\]+[/\\]*$/)?.[0] ?? path;
  return { name, folder: path.slice(0, path.length - name.length) };
}

let noticeTimer;

/** Shows a message for a few seconds. */
function announce(message) {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(byId("notice")), 8000);
}
