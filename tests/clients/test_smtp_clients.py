"""Django's SMTP backend and Nodemailer, unmodified, over STARTTLS."""

import json
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, clean_environment
from tests.support.smtp_intake import certificate, serving
from tests.support.tools import required

HERE = Path(__file__).parent


def django():
    return [sys.executable, HERE / "django_smtp_app.py"]


def nodemailer():
    required((HERE.parent / "node_modules/nodemailer").exists(), "Nodemailer")
    return [required(shutil.which("node"), "Node.js"), HERE / "nodemailer_app.mjs"]


@pytest.mark.parametrize("command", [django, nodemailer])
def test_an_app_sends_by_smtp(rig, tmp_path, command):
    files, _ = certificate(tmp_path)
    trust = dict.fromkeys(("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"), str(tmp_path / "ca.pem"))
    with serving(rig, host="0.0.0.0", **files) as port:
        environment = clean_environment() | trust | {"PORT": str(port), "KEY": rig.create_key()}
        refusal = json.loads(subprocess.check_output(command(), env=environment, timeout=PATIENCE))
    rig.wait("2s", every="1s")

    assert refusal["code"] == 550
    assert "cannot exceed 50" in refusal["message"]
    assert sorted(mail.recipients for mail in rig.sim.inbox) == [
        ["Renée <renee@to.test>", "cc@to.test", "blind@to.test"],
        ["one@to.test"],
        ["two@to.test"],
    ]
    [sent] = [mail.payload for mail in rig.sim.inbox if mail.subject != "News"]
    assert sent["from"] == "Zoë Müller-Lüdenscheidt from the Überraschung Team <zoe@acme.test>"
    assert sent["subject"] == "Grüße, and an invitation that has a subject too long for one line"
    assert sent["text"] == "Grüße\n.\nJoin us."
    assert sent["html"] == '<p>Grüße</p><img src="cid:logo">'
    assert (sent["cc"], sent["bcc"]) == (["cc@to.test"], ["blind@to.test"])
    assert sent["headers"] == {"In-Reply-To": "<first@acme.test>"}
    parts = {
        item["content_type"].partition(";")[0]: item | {"content": b64decode(item["content"])}
        for item in sent["attachments"]
    }
    assert (parts["image/png"]["content_id"], parts["image/png"]["content"]) == ("logo", b"PNG")
    assert parts["application/pdf"]["filename"] == "März.pdf"
    assert parts["application/pdf"]["content"] == bytes(range(256)) * 100
    assert parts["text/calendar"]["content"] == b"BEGIN:VCALENDAR\r\nEND:VCALENDAR"
