// A long list of checkboxes with a search field: the relations, or the documents.

const PICKER_ROWS = 30;

class Picker {
  /** `counts` has each value with its number of claims. `label(value)` renders one. */
  constructor(element, counts, label, toggle) {
    Object.assign(this, { counts, label, key: element.id, list: element.querySelector("ul"), field: element.querySelector("input") });
    element.querySelector("summary").append(el("span", "faint", figure(counts.length)));
    element.addEventListener("toggle", () => this.offer());
    this.field.addEventListener("input", () => this.offer());
    this.list.addEventListener("change", ({ target }) => toggle(target.value, target.checked));
  }

  /** What is ticked comes first. */
  offer() {
    const wanted = wordsOf(this.field.value), ticked = (value) => state[this.key].includes(value);
    const found = this.counts.filter(([value]) => wanted.every((word) => searchable([value]).includes(word)))
      .sort(([a], [b]) => ticked(b) - ticked(a));
    const row = ([value, count]) => (
      el("li", "", el("label", "", checkbox(value, ticked(value)), el("span", "", this.label(value)), el("span", "faint", figure(count))))
    );
    fill(this.list, found.length ? paged(found, row, PICKER_ROWS, (more) => el("li", "", more)) : el("li", "faint", "Nothing matches."));
  }

  sync() {
    for (const box of this.list.querySelectorAll("input")) box.checked = state[this.key].includes(box.value);
  }
}
