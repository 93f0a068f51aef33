"""What several pages share: forms, filters, lists, charts and wording."""
