"""The services that carry mail, behind one small interface."""
