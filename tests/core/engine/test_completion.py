import pytest


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("daw", ["dawdle"]),
        ("esc", []),
        ("/cla", ["clamor", "claim"]),
        ("go ", ["north", "east", "south", "west"]),
        ("go N", ["north"]),
        ("sheet o", ['"Old Tom"']),
        ('sheet "old t', ['"Old Tom"']),
        ("sheet old t", ['"Old Tom"']),
        ("as Old Tom go s", ["south"]),
        ("as Ada drop ", ["Sword"]),
        ("as Ada use ", ["Sword", "Rope"]),
        ("as Ada secret go s", ["south"]),
        ("table treas", ["treasure"]),
        ("ask un", ["unlikely"]),
        ("beg", []),
        ("strike ", []),
        ("nonsense ", []),
    ],
)
def test_completion(table, line, expected):
    table.play("new palace-run", "join Ada sword", 'join "Old Tom" rope', "begin")
    assert table.completions(line) == expected
