"""A Django app that sends through Anymail, and prints the tracking events that come back.

It serves Anymail's webhook view on the listening socket whose number it is given.
"""

import json
import os
import socket
import sys
from wsgiref.simple_server import make_server

from django.conf import settings
from django.core.wsgi import get_wsgi_application

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="anymail.urls",
    EMAIL_BACKEND="anymail.backends.resend.EmailBackend",
    ANYMAIL=json.loads(os.environ["ANYMAIL"]),
)


def main():
    from anymail.message import AnymailMessage
    from anymail.signals import tracking

    events = []
    tracking.connect(lambda event, **_: events.append(event), weak=False)
    server = make_server("127.0.0.1", 0, get_wsgi_application())
    server.socket = socket.socket(fileno=int(sys.argv[1]))

    message = AnymailMessage(
        subject="Your code is 482913",
        body="Hello",
        from_email="Acmé <hello@acme.test>",
        to=["Zoë <django@to.test>", "bounced+django@to.test"],
        attachments=[("empty.txt", "", "text/plain")],
        tags=["welcome", "plan: pro"],
        metadata={"order": 77},
        merge_metadata={"django@to.test": {"name": "Zoë"}},
    )
    message.send()
    while len(events) < 4:
        server.handle_request()

    ids = {to: status.message_id for to, status in message.anymail_status.recipients.items()}
    fields = ("event_type", "recipient", "message_id", "tags", "metadata")
    seen = [
        {name: getattr(event, name) for name in fields}
        | {"subject": event.esp_event["data"]["subject"]}
        for event in events
    ]
    print(json.dumps({"ids": ids, "events": seen}))


main()
