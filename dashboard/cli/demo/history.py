"""The week that the demo opens on."""

import gc
from datetime import timedelta

import click

from dashboard.cli.demo import invitations, monitoring, routine, trouble
from dashboard.cli.demo.stage import Stage

SCENES = (
    routine.daily_mail,
    routine.invoicing,
    routine.digests,
    routine.surveys,
    routine.pause_for_a_fix,
    routine.suppressions,
    routine.mail_around_the_ledger,
    invitations.invitations_to_nobody,
    monitoring.alerts,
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
    gc.freeze()  # or each full collection walks all that was imported
    start, hour = stage.clock.now(), timedelta(hours=1)
    label = "Playing a week of mail through the ledger"
    with click.progressbar(
        length=routine.WEEK // hour, label=label, show_eta=False, width=24
    ) as bar:
        for moment in stage.play(scene(stage) for scene in SCENES):
            bar.update(round((moment - start) / hour) - bar.pos)
