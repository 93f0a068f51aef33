"""An app written for Resend's Python SDK. It prints what each call gave it."""

import asyncio
import json
import sys

import resend

STYLE = sys.argv[1]  # sync or async
EMAIL = {"from": "Acme <hello@acme.test>", "to": [f"{STYLE}@to.test"], "html": "<p>Hello</p>"}


def call(api, method, *arguments):
    try:
        if STYLE == "async":
            return asyncio.run(getattr(api, f"{method}_async")(*arguments))
        return getattr(api, method)(*arguments)
    except resend.exceptions.ResendError as error:
        return {"statusCode": error.code, "name": error.error_type, "message": error.message}


def send(subject, key=None, **fields):
    return call(
        resend.Emails, "send", EMAIL | {"subject": subject} | fields, {"idempotency_key": key}
    )


batch = [EMAIL | {"subject": "First"}, EMAIL | {"subject": "Second"}]
attachment = {"filename": "all.bin", "content": list(range(256)) * 4000}
seen = {
    "sent": send("Receipt", "order-1", reply_to="help@acme.test"),
    "repeated": send("Receipt", "order-1", reply_to="help@acme.test"),
    "conflict": send("Other", "order-1"),
    "invalid": send("Invalid", to="nobody"),
    "attached": send("Invoice", attachments=[attachment]),
    "batch": call(resend.Batch, "send", batch),
    "permissive": call(resend.Batch, "send", [EMAIL, batch[0]], {"batch_validation": "permissive"}),
    "domains": call(resend.Domains, "list"),
}
later = send("Later", scheduled_at="in 1 hour")["id"]
seen |= {
    "rescheduled": call(resend.Emails, "update", {"id": later, "scheduled_at": "in 2 days"}),
    "waiting": call(resend.Emails, "get", later),
    "cancelled": call(resend.Emails, "cancel", later),
    "newest": call(resend.Emails, "list", {"limit": 1}),
    "older": call(resend.Emails, "list", {"after": later}),
}
resend.api_key = "re_wrong"
seen["wrong_key"] = send("Invoice", attachments=[attachment])
json.dump(seen, sys.stdout, default=vars)
