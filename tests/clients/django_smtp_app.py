"""A Django app that mails through its stock SMTP backend. It prints what it was told."""

import json
import os
from email.mime.image import MIMEImage
from smtplib import SMTPDataError

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, send_mail

settings.configure(
    EMAIL_HOST="127.0.0.1",
    EMAIL_PORT=int(os.environ["PORT"]),
    EMAIL_HOST_USER="resend",
    EMAIL_HOST_PASSWORD=os.environ["KEY"],
    EMAIL_USE_TLS=True,
    DEFAULT_FROM_EMAIL="Zoë Müller-Lüdenscheidt from the Überraschung Team <zoe@acme.test>",
)

invitation = EmailMultiAlternatives(
    "Grüße, and an invitation that has a subject too long for one line",
    "Grüße\n.\nJoin us.",
    to=["Renée <renee@to.test>"],
    cc=["cc@to.test"],
    bcc=["blind@to.test"],
    headers={"Resend-Idempotency-Key": "invite/1", "In-Reply-To": "<first@acme.test>"},
)
invitation.attach_alternative('<p>Grüße</p><img src="cid:logo">', "text/html")
logo = MIMEImage(b"PNG", "png")
logo["Content-ID"] = "<logo>"
invitation.attach(logo)
invitation.attach("März.pdf", bytes(range(256)) * 100, "application/pdf")
invitation.attach("invite.ics", "BEGIN:VCALENDAR\r\nEND:VCALENDAR", "text/calendar")
invitation.send()
invitation.send()  # with a new Message-ID, Date and boundaries

EmailMultiAlternatives("News", "Hello.", bcc=["one@to.test", "two@to.test"]).send()

try:
    send_mail("Too many", "Hello.", None, [f"c{n}@to.test" for n in range(51)])
except SMTPDataError as error:
    print(json.dumps({"code": error.smtp_code, "message": error.smtp_error.decode()}))
