"""The week that the demo opens on."""

from datetime import datetime, timedelta

import click

from dashboard.cli.demo import routine, trouble
from dashboard.cli.demo.stage import Stage

SCENES = (
    routine.daily_mail,
    routine.invoicing,
    routine.digests,
    routine.surveys,
    routine.pause_for_a_fix,
    routine.mail_around_the_ledger,
    trouble.lost_replies,
    trouble.outage,
    trouble.mended_sender,
    trouble.broken_sender,
    trouble.refused_email,
    trouble.failure_after_acceptance,
    trouble.settled_incident,
    trouble.waiting_resend,
    trouble.two_unknowns,
)


def play_history(stage: Stage) -> None:
    moments = stage.play(scene(stage) for scene in SCENES)

    def describe(moment: datetime | None) -> str | None:
        return moment and f"{(stage.present - moment) // timedelta(hours=1)} hours to go"

    label = "Playing a week of mail through the ledger"
    with click.progressbar(moments, label=label, item_show_func=describe, width=12) as progress:
        for _ in progress:
            pass
