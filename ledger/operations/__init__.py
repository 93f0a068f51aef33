"""An operation's life: its steps, envelopes and incidents, and finding it again."""
