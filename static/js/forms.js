// Sends a form once, and keeps what was typed in it until it is known to be saved.
// The text stays in this tab, so it outlasts a trip to the sign-on provider and is stored nowhere.

const DRAFT = "sendledger-draft";
const CHANGING = ["csrf_token", "form_id", "next"];
// The notice that says that a form was not taken. On the sign-in page, the form is still to come.
const notice = document.querySelector("[data-unsaved]");
const signingIn = notice?.dataset.unsaved === "until-signed-in";

const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isText = (field) => field.type !== "select-one" && !isTick(field);

function fieldsOf(form) {
  const kept = "input:not([type=hidden], [type=password], [type=submit]), textarea, select";
  return [...form.elements].filter((field) => field.name && field.matches(kept));
}

// Tells a form from the others on its page. `form.id` and `form.action` would be fields so named.
function identity(form) {
  const hidden = [...form.elements].filter((f) => f.type === "hidden" && !CHANGING.includes(f.name));
  const attributes = ["id", "action"].map((name) => form.getAttribute(name));
  return JSON.stringify([attributes, hidden.map((field) => [field.name, field.value])]);
}

function keep(form) {
  const filled = fieldsOf(form).filter((field) => !isTick(field) || field.checked);
  const fields = filled.map((f) => ({ name: f.name, value: f.value, typed: isText(f) }));
  sessionStorage.setItem(DRAFT, JSON.stringify({ form: identity(form), fields }));
}

function putBack(form, fields) {
  for (const field of fieldsOf(form)) {
    const kept = fields.filter(({ name }) => name === field.name);
    if (isTick(field)) field.checked = kept.some(({ value }) => value === field.value);
    else if (kept.length) field.value = kept[0].value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  for (const details of document.querySelectorAll("details")) {
    if (details.contains(form)) details.open = true;
  }
}

function quote(fields) {
  const typed = fields.filter(({ typed, value }) => typed && value.trim());
  if (!typed.length) return;
  const text = document.createElement("blockquote");
  text.className = "draft";
  text.textContent = typed.map(({ value }) => value).join("\n\n");
  notice.append(" What you typed:", text);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 3000); // the person may stop the request, or come back
  if (!signingIn) keep(form);
});

const draft = JSON.parse(sessionStorage.getItem(DRAFT));
if (!signingIn) sessionStorage.removeItem(DRAFT);
if (draft && notice) {
  const form = [...document.forms].find((form) => identity(form) === draft.form);
  if (form) putBack(form, draft.fields);
  else quote(draft.fields);
}
