// Keeps a page up to date, except while that would disturb the person who is using it. Even then
// the headline, the badges and the tab's title go on, and whatever is behind says so.

import { keepPlace, reasonToWait } from "./in-use.js";

const poller = document.querySelector("#live");
const stale = document.querySelector("#stale");
const main = () => document.querySelector("#main");
const TITLE_LASTS = 60_000;

let latest = { title: document.title, asOf: main().dataset.asOf, at: Date.now() };
let pausedWhile = null;
let restorePlace = null;

function showStatus() {
  const { refresh, asOf } = main().dataset;
  const paused = pausedWhile && `Paused while ${pausedWhile}`;
  const mode = stale.hidden ? paused || "Live" : "Stale";
  poller.textContent = refresh ? `${mode} · as of ${asOf}` : "";
  poller.classList.toggle("paused", Boolean(paused && stale.hidden));

  const behind = document.hidden || !stale.hidden || Date.now() - latest.at > TITLE_LASTS;
  document.title = behind ? `As of ${latest.asOf.match(/\d\d:\d\d/)} · ${latest.title}` : latest.title;
}

function refresh() {
  showStatus();
  if (main().dataset.refresh && !document.hidden) htmx.trigger(poller, "refresh");
}

function keepRefreshing() {
  setTimeout(() => {
    refresh();
    keepRefreshing();
  }, main().dataset.refresh * 1000 || TITLE_LASTS / 4);
}

function markStale() {
  stale.textContent = `This page is stale: it shows ${main().dataset.asOf}, and cannot be refreshed. Still trying.`;
  stale.hidden = false;
  showStatus();
}

// A part marked [data-vital] yields to a selection or to focus only while its verdict stands.
function updateVitals(fresh) {
  for (const shown of document.querySelectorAll("[data-vital]")) {
    const update = fresh.getElementById(shown.id);
    const inUse = getSelection().containsNode(shown, true) || shown.contains(document.activeElement);
    if (update && (!inUse || update.dataset.vital !== shown.dataset.vital)) shown.replaceWith(update);
  }
}

poller.addEventListener("htmx:before:swap", (event) => {
  const { response, text } = event.detail.ctx;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (response.status >= 400 || !fresh.querySelector("#main")) {
    event.preventDefault(); // an error page, ours or a proxy's, must not replace what is shown
    return markStale();
  }
  latest = { title: fresh.title, asOf: fresh.querySelector("#main").dataset.asOf, at: Date.now() };
  stale.hidden = true;
  pausedWhile = reasonToWait(fresh);
  restorePlace = keepPlace();
  if (!pausedWhile) return;
  event.preventDefault();
  updateVitals(fresh);
  showStatus();
});
poller.addEventListener("htmx:after:swap", () => {
  restorePlace();
  showStatus();
});
poller.addEventListener("htmx:error", markStale);
document.addEventListener("visibilitychange", refresh);

showStatus();
keepRefreshing();
