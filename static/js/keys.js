// Keyboard shortcuts. A row is a [data-row], and Enter follows its [data-open] link, once focused.

const currentRow = () => document.activeElement.closest("[data-row]");

function step(by) {
  const rows = [...document.querySelectorAll("[data-row]:has([data-open])")];
  const next = currentRow() ? rows[rows.indexOf(currentRow()) + by] : rows[0];
  next?.querySelector("[data-open]").focus();
}

function search() {
  const box = document.querySelector("#search");
  if (!box) return location.assign(document.querySelector("#nav").dataset.search);
  box.focus();
  box.select();
}

const SHORTCUTS = {
  "/": search,
  "?": () => document.querySelector("#help").togglePopover(),
  j: () => step(+1),
  k: () => step(-1),
  x: () => currentRow()?.querySelector("[type=checkbox]")?.click(),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !SHORTCUTS[event.key]) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
});
