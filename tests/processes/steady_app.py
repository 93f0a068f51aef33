"""An app that sends numbered emails with the stock SDK, and repeats a call that got no answer."""

import sys
import time

import resend

for n in range(int(sys.argv[1])):
    email = {"from": "hello@acme.test", "to": f"c{n}@to.test", "subject": "Receipt", "text": "Hi"}
    while True:
        try:
            resend.Emails.send(email, {"idempotency_key": f"order-{n}"})
            break
        except resend.exceptions.ResendError as error:
            if error.error_type != "HttpClientError":
                raise
            time.sleep(0.05)
