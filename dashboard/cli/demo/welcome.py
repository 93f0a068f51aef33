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
  1. As oncall, open Triage and look up the two refunds that have been unknown for three hours.
     One is found, and nothing is sent. Request a resend of the other.
  2. As approver, approve that resend. The inbox gets it exactly once.
  3. As manager, acknowledge the open warning. Acme mends its domain, the warning closes,
     and you can retry the stranded emails.
  4. As manager, raise the survey cap on the Spend page, and the held surveys go.
  5. On the Warnings page, see how login codes went by the relay during yesterday's outage.
     As oncall, divert them on the overview, and watch the inbox.

No email leaves this machine. Ctrl-C stops the demo and deletes its data."""
