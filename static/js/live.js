// Keeps a page up to date, except while that would disturb the person who is using it.

const poller = document.querySelector("#live");
const stale = document.querySelector("#stale");
const main = () => document.querySelector("#main");
const FIELDS = "input:not([type=hidden], [type=checkbox], [readonly]), textarea";

function reasonToWait() {
  const all = (selector) => [...main().querySelectorAll(selector)];
  if (all(":checked:not(option)").some((box) => !box.defaultChecked)) return "something is ticked";
  if (!getSelection().isCollapsed) return "text is selected";
  const typing = all(FIELDS).some((field) => field.value !== field.defaultValue);
  const choosing = all("option:checked").some((option) => option.index && !option.defaultSelected);
  const inField = all(`${FIELDS}, select`).includes(document.activeElement);
  if (typing || choosing || inField || all("details[open] form").length) return "a form is in use";
  return null;
}

function showStatus() {
  const reason = reasonToWait();
  const mode = reason ? `Paused while ${reason}` : "Live";
  poller.textContent = main().dataset.refresh ? `${mode} · as of ${main().dataset.asOf}` : "";
}

function refresh() {
  showStatus();
  if (main().dataset.refresh && !document.hidden && !reasonToWait()) htmx.trigger(poller, "refresh");
}

function keepRefreshing() {
  const seconds = main().dataset.refresh;
  if (!seconds) return;
  setTimeout(() => {
    refresh();
    keepRefreshing();
  }, seconds * 1000);
}

function markStale() {
  stale.textContent = `This page is stale: it shows ${main().dataset.asOf}, and cannot be refreshed. Still trying.`;
  stale.hidden = false;
}

// An error page must not replace what is shown, and the person may have begun something since.
document.addEventListener("htmx:before:swap", (event) => {
  const failed = event.detail.ctx.response.status >= 400;
  if (failed) markStale();
  else stale.hidden = true;
  if (failed || reasonToWait()) event.preventDefault();
});
document.addEventListener("htmx:error", markStale);
document.addEventListener("htmx:after:swap", showStatus);
document.addEventListener("change", showStatus);
document.addEventListener("visibilitychange", refresh);

showStatus();
keepRefreshing();
