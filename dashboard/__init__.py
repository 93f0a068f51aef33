"""The web application and the command line: parse, authorise, call the ledger, render."""
