import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
KNOWN = {
    *("receipt", "doubt_since", "ban", "delivery", "unnamed_delivery", "read_back_at"),
    *("acceptance", "untagged_receipt", "finding", "claimed_receipt", "scan_seq", "verdict"),
    *("chain_id", "cleared_until", "bounce", "arrived"),
}


def writes(path):
    """Assignments to these attributes, and their names in an UPDATE's values."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield ast.unparse(node.value), node.attr
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(".values"):
            yield from (("values", keyword.arg) for keyword in node.keywords)


def test_only_the_evidence_package_writes_what_is_known():
    found = {
        (path.relative_to(ROOT).parts[:2], name)
        for package in ("ledger", "jobs", "dashboard")
        for path in (ROOT / package).rglob("*.py")
        for target, name in writes(path)
        if name in KNOWN and (target, name) != ("account", "read_back_at") and target != "self"
    }
    assert {package for package, _ in found} == {("ledger", "evidence")}
    assert {name for _, name in found} == KNOWN
