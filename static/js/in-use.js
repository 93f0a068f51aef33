// What a person is doing on the page, which a refresh must not disturb.

const FIELDS = "input:not([type=hidden], [type=checkbox], [readonly]), textarea";

const all = (selector, page = document) => [...page.querySelectorAll(`#main :is(${selector})`)];

function formIsInUse() {
  const typing = all(FIELDS).some((field) => field.value !== field.defaultValue);
  const choosing = all("option:checked").some((option) => option.index && !option.defaultSelected);
  const inField = all(`${FIELDS}, select`).includes(document.activeElement);
  return typing || choosing || inField || all("details[open] form").length > 0;
}

// A touch leaves :hover behind, so only a real pointer counts.
function rowWouldMove(fresh) {
  const [pointedAt] = matchMedia("(hover: hover)").matches ? all("[data-row]:hover") : [];
  const place = (page) => all("[data-row]", page).findIndex((row) => row.id === pointedAt.id);
  return pointedAt && place(document) !== place(fresh);
}

export function reasonToWait(fresh) {
  if (all(":checked:not(option)").some((box) => !box.defaultChecked)) return "something is ticked";
  if (!getSelection().isCollapsed) return "text is selected";
  if (formIsInUse()) return "a form is in use";
  return rowWouldMove(fresh) ? "the pointer is on a row that would move" : null;
}

// Returns a function that puts what is on the screen back where it is now. Browsers scroll to a
// focused element that a refresh has moved, and not all make up for rows added above the screen.
export function keepPlace() {
  const top = (row) => row.getBoundingClientRect().top;
  const [first, ...others] = all("[data-row]");
  const anchor = first && top(first) < 0 && others.find((row) => top(row) >= 0);
  const [offset, position] = [anchor && top(anchor), scrollY];
  return () => scrollTo(scrollX, anchor?.isConnected ? scrollY + top(anchor) - offset : position);
}
