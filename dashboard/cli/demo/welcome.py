"""What the demo prints once it is ready."""

WELCOME = """
Dashboard  {url}
API key    {key}
SMTP       127.0.0.1:{smtp_port}  (any user name, and that key as the password)
Inbox      {outside}/inbox  (what the simulated Resend and relay really accepted)
Notices    {outside}/chat   (what your team's chat would be told)

Send an email with Resend's own SDK, by pasting this into another terminal:

{python} - <<'EOF'
import resend
resend.api_key = "{key}"
resend.api_url = "{url}"
print(resend.Emails.send({{
    "from": "Acme <hello@acme.test>",
    "to": "you@example.test",
    "subject": "Hello from the demo",
    "text": "It works.",
}})["id"])
EOF

Things to try:
  1. As oncall, open Triage and request a resend of the two refunds whose outcome is unknown.
     A fresh lookup finds that one of them did go, and its request ends with nothing sent.
  2. As approver, approve the other's resend. The inbox gets it exactly once.
  3. As manager, acknowledge the open warning. Acme mends its domain, the warning closes,
     and you can retry the stranded emails.
  4. As manager, raise the survey cap on the Spend page, and the held surveys go.
  5. On the Warnings page, see how login codes went by the relay during yesterday's outage.
     As oncall, divert them on the overview, and watch the inbox.

No email leaves this machine. Ctrl-C stops the demo and deletes its data."""
