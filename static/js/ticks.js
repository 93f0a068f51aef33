// Ticking rows: all at once, or a range with shift-click. The bulk bar counts them.

let lastTicked = null;

function count(form) {
  const ticked = form.querySelectorAll("[name=id]:checked").length;
  form.querySelector("[data-ticked]").textContent = `${ticked} ticked`;
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches("[name=id][type=checkbox], [data-tick-all]")) return;
  const boxes = [...target.form.querySelectorAll("[name=id][type=checkbox]")];
  const ends = [target, lastTicked].map((box) => boxes.indexOf(box));
  let range = target.matches("[data-tick-all]") ? boxes : [];
  if (shiftKey && !ends.includes(-1)) range = boxes.slice(Math.min(...ends), Math.max(...ends) + 1);
  for (const box of range) box.checked = target.checked;
  lastTicked = target;
  count(target.form);
});
