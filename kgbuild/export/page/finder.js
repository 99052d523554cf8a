// A search field with its list of matches.

const MATCHES = 10;

class Finder {
  /** `pick(node)` takes the chosen entity. With `pickText(query)`, matching claims are offered too. */
  constructor(input, list, pick, pickText) {
    Object.assign(this, { input, list, pick, pickText });
    const box = input.parentNode;
    input.addEventListener("input", () => this.offer());
    input.addEventListener("click", () => this.offer());
    box.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("pointerdown", (event) => box.contains(event.target) || fill(list));
    document.addEventListener("focusin", (event) => box.contains(event.target) || fill(list));
  }

  row(content, action) {
    return pressable(el("li", "choice", content), () => {
      this.input.value = "";
      fill(this.list);
      this.input.focus();
      action();
    });
  }

  offer() {
    const query = this.input.value.trim();
    if (!query) return fill(this.list);
    const { nodes, near } = findNodes(query);
    const claims = this.pickText ? findClaims(query).length : 0;
    const claimsRow = claims > 0 && this.row(`${counted(claims, "claim")} with “${query}”`, () => this.pickText(query));
    const claimsFirst = near || /^[\d\W]+$/.test(query) && !namesOf(nodes[0]).some((name) => same(name, wordsOf(query)));
    const count = near ? counted(nodes.length, "near spelling") : counted(nodes.length, "name");
    return fill(
      this.list,
      claimsFirst && claimsRow,
      nodes.length > 0 && el("li", "faint", count),
      paged(nodes, (node) => this.row(nodeRow(node), () => this.pick(node)), MATCHES, (more) => el("li", "", more)),
      !claimsFirst && claimsRow,
      !nodes.length && !claims && el("li", "faint", "Nothing matches."),
    );
  }

  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      fill(this.list);
      this.input.focus();
    } else if (event.key === "Enter" && event.target === this.input) {
      this.offer();
      this.list.querySelector(".choice")?.click();
    } else if (step) {
      const stops = [this.input, ...this.list.querySelectorAll(".choice, button")];
      stops[stops.indexOf(event.target) + step]?.focus();
      event.preventDefault();
    }
  }
}
