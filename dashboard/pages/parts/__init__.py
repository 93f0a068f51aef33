"""What several pages share: forms, lists, charts and the filters of templates."""
