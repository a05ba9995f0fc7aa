"""Markdown, plain text and CSV."""

import pytest

from tests.support.importing import attach, contents, only, remarks

SKIES = ("d6", [["1–2", "Sun"], ["3–5", "Rain"], ["6", "Hail"]])


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Sky |\n|---|---|\n| 1-2 | Sun |\n| 3-5 | *Rain* |\n| 6 | [Hail](hail.md) |\n| | |",
        "| | |\n|-|-|\n|**d6**|**Sky**|\n|**1–2**|Sun|\n|**3–5**|Rain|\n|**6**|Hail|",
        "---\ntags: [a]\n---\n> Sky | dice: 1d6\n> --|--\n> Sun | 1,2\n> Rain | 3—5\n> Hail | 6",
        "| | | |\n|-|-|-|\n| 1-2 | 3-5 | 6 |\n| Sun | Rain | Hail |",
        "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-2|Sun|6|Hail|\n|3-5|Rain|||",
        "d6 Skies\n### What is overhead\n1-2 Sun\n3-5 Rain\n6 Hail",
        "1 - 2: Sun\n\n3 - 5: Rain\n\n6: Hail",
        "# Skies\n\n- 1-2: Sun\n- 3-5: Rain\n- 6: Hail",
        "01-02|Sun\n03-05|Rain\n06|Hail",
        "Skies,\n,\nROLL,SKY\n1-2,Sun\n,\n3-5,Rain\n6,Hail\n",
        'sep=;\n"Roll";"Sky"\n"1-2";"Sun"\n"3-5";"Rain"\n"6";"Hail"',
        "1-2\tSun\n3-5\tRain\n6\tHail",
        "min,max,sky\n1,2,Sun\n3,5,Rain\n6,6,Hail",
        "Roll Min,Roll Max,Sky\n1,2,Sun\n3,5,Rain\n6,6,Hail",
        "1,2,Sun\n3,5,Rain\n6,6,Hail",
        "1‒2 → Sun\n3‑5 → Rain\n6-Hail",
        "Skies\n1-2\nSun\n3-5\nRain\n6\nHail",
        "# Skies\n\n**1-2. Sun**\n\n**3-5. Rain**\n\n**6.** Hail",
        "|||\n|-|-|\n|1-2 Sun|6 Hail|\n|3-5 Rain||",
        "|d4 or d6|Sky|\n|-|-|\n|1 & 2|Sun|\n|3-5|Rain|\n|6†|Hail|",
        "sky,weight\nSun,2\nRain,3\nHail,1",
    ],
)
def test_one_table_as_people_lay_it_out(text):
    assert only(text) == SKIES


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_however_it_was_saved(encoding, newline):
    text = "d4;Façade\n1–3;Café\n4;“Œuf”\n".replace("\n", newline)
    assert only(text.encode(encoding)) == ("d4", [["1–3", "Café"], ["4", "“Œuf”"]])


def test_a_guessed_encoding_is_owned_up_to(table):
    answer = attach(table, "Старая мельница у реки\nЗаброшенная часовня в лесу".encode("cp1251"))
    assert "read as cp1251" in answer.text
    table.ok("table upload rolled 1", result="Старая мельница у реки")


def test_plain_lines_keep_their_commas_and_numbers():
    rows = ["3 goblins, asleep", "Rope, 50 ft", "10 foot pole", "A lamp, lit"]
    assert only("\n".join(rows), "loot.txt") == ("d4", [[str(n), r] for n, r in enumerate(rows, 1)])


@pytest.mark.parametrize("die", ["d6", "d6-1", "d6+1", "d8+d12"])
def test_a_title_with_any_die_is_not_a_row_though_rows_are_missing(die):
    rows = [["1", "crow"], ["2", "bell"], ["3", "ash"]]
    assert contents(f"Omens ({die})\ncrow\nbell\nash") == {"omens": ("d3", rows)}


def test_a_title_over_plain_lines_is_not_a_row():
    assert contents("d2 Coin\nHeads\nTails") == {"coin": ("d2", [["1", "Heads"], ["2", "Tails"]])}
    assert list(contents("Coin:\nHeads\nTails\n\nHand:\nLeft\nRight")) == ["coin", "hand"]


def test_a_grid_is_a_d66_read_row_first(table):
    rows = "".join(f"|{a}|{'|'.join(f'r{a}c{b}' for b in range(1, 7))}|\n" for a in range(1, 7))
    answer = attach(table, f"|Verbs|1|2|3|4|5|6|\n|-|-|-|-|-|-|-|\n{rows}")
    assert answer.data["tables"] == [{"id": "verbs", "title": "Verbs", "die": "d66", "rows": 36}]
    table.ok("table verbs rolled 2 5", result="r2c5")


def test_one_die_picks_a_group_and_another_a_row(table):
    attach(table, "# Finds\n|d2|d3|Find|\n|-|-|-|\n|1|-|Dust|\n|2|1|Key|\n||2|Map|\n||3|Ring|")
    table.ok("table finds rolled 2 3", result="Ring")


def test_tables_side_by_side_or_one_under_another():
    assert list(contents("d2,Hat,d2,Boot\n1,a,1,c\n2,b,2,d")) == ["hat", "boot"]
    assert len(contents("d2,Hat\n1,a\n2,b\n\nd2,Boot\n1,c\n2,d")) == 2
    assert len(contents("Hills,Fens,Beast\n1-4,1,Goat\n5-6,2-6,Eel")) == 2
    assert list(contents("d6,Hat,d6,Boot\n1-3,a,1-2,c\n4-6,b,3-6,d")) == ["hat", "boot"]


@pytest.mark.parametrize(
    "text",
    [
        "Land,d6,Beast\nHills,1-4,Goat\n,5-6,Eel\nFens,1,Goat\nFens,2-6,Eel",
        ",Goat,Eel,Owl\nHills,1-4,5-6,-\nFens,1,2-6,-\nWoods,1,2,3-6",
    ],
)
def test_a_table_for_each_name_in_the_first_column(text):
    tables = contents(text)
    assert tables["hills"] == ("d6", [["1–4", "Goat"], ["5–6", "Eel"]])
    assert tables["fens"] == ("d6", [["1", "Goat"], ["2–6", "Eel"]])


@pytest.mark.parametrize(
    "text",
    [
        "d2 Coin\nHeads\nTails\nd2 Hand\nLeft\nRight",
        "Coin\n\nHeads\nTails\n\nHand\n\nLeft\nRight",
    ],
)
def test_plain_lines_under_several_titles(text):
    assert list(contents(text)) == ["coin", "hand"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 - Owls\n2 - 5 wolves\n3 - Elk", [["Owls"], ["5 wolves"], ["Elk"]]),
        ('1\t"Help!" she cries\n2\tA 6" nail', [['"Help!" she cries'], ['A 6" nail']]),
        ("d2,Number,Foe\n1,1,Ogre\n2,2,Imps", [["1", "Ogre"], ["2", "Imps"]]),
        ("Face,Cost,Foe\n1,1,Ogre\n2,5,Imps", [["1", "Ogre"], ["5", "Imps"]]),
        ("2 orcs\n7 rats\n4 imps", [["2 orcs"], ["7 rats"], ["4 imps"]]),
        ("# Birds\n\nRook\nWren\nOwl\nJay", [["Rook"], ["Wren"], ["Owl"], ["Jay"]]),
        ("Name,Job\nAl,Spy\nBo,Nun\nCy,Vet", [["Al", "Spy"], ["Bo", "Nun"], ["Cy", "Vet"]]),
        ("---\ntags: birds\n---\nRook\nWren", [["Rook"], ["Wren"]]),
    ],
)
def test_no_text_is_lost_or_added(text, rows):
    assert [cells for _, *cells in only(text)[1]] == rows


def test_notes_above_a_short_sheet():
    text = "Folk\nMade in May\n\nName,Job\nAl,Spy\nBo,Nun"
    assert only(text, "folk.csv") == ("d2", [["1", "Al", "Spy"], ["2", "Bo", "Nun"]])
    assert len(only("Rope\nLamp\nOil\nPole,long\nNet,torn", "kit.csv")[1]) == 5


def test_a_first_line_that_may_be_a_header_is_owned_up_to(table):
    answer = attach(table, "Al,Spy\nBo,Nun\nCy,Vet\nDi,Cook")
    assert remarks(answer) == [(1, "took this line for a row, and not for a header")]


def test_two_unlike_dice_are_added(table):
    attach(table, "1d8 + 1d12,Foe\n2-19,Rat\n20,Wyrm")
    table.ok("table upload rolled 8 12", result="Wyrm")
    assert only("d2 + d2,Verb,Noun\n1,a,b\n2,c,d")[0] == "d2"


def test_a_d66_numbered_in_pairs(table):
    rows = "".join(f"{a}-{b},r{a}c{b}\n" for a in range(1, 7) for b in range(1, 7))
    attach(table, f"d66,Verb\n{rows}")
    table.ok("table upload rolled 5 2", result="r5c2")


def test_twenty_orders_are_too_many_for_the_steps_of_a_rule():
    rows = "".join(f"{n}. Take the road to town {n}.\n" for n in range(1, 21))
    assert only("Some words.\n\n" * 5 + rows)[0] == "d20"


def test_a_monster_is_not_a_table(table):
    assert not attach(table, "# Eel\n\n3 HP, bite (d6)\n\n- Hides in mud.\n- Fears fire.").ok


def test_a_bare_square_is_a_d66_if_the_page_says_so(table):
    rows = "".join(f"|{'|'.join(f'r{a}c{b}' for b in range(1, 7))}|\n" for a in range(1, 7))
    attach(table, f"# Verbs\n\nRoll d66.\n\n|||||||\n|-|-|-|-|-|-|\n{rows}")
    table.ok("table verbs rolled 2 5", result="r2c5")


@pytest.mark.parametrize(
    "text",
    [
        "|Light|Scenes|\n|-|-|\n|Torch|1|\n|Lamp|2|",
        "|Level|Gift|\n|-|-|\n|1st|Swim|\n|3rd|Dive|\n^gifts",
        "It regains 1d2 charges at dawn.\n\n- Glow\n- Hum",
    ],
)
def test_what_only_looks_like_a_table(table, text):
    assert not attach(table, f"# Fens\n\nThe fens are wide.\n\nThey are wet.\n\n{text}").ok


RULEBOOK = """# The Fens

## Levels

| Level | Title |
|---|---|
| 1 | Wader |
| 2 | Eeler |

## Making a wader

1. Roll your stats.
2. Choose a name.

## Summer

### Weather

Roll 2d4 each dawn.

| | |
|---|---|
| 2-5 | Haze |
| 7-8 | Storm |

## Winter

### Weather (d4)

1. Fog
1. Sleet,
   and worse
1. Ice
1. Thaw

**Table: Lights**

| d4 | Light |
|---|---|
| 1-3 | Wisp |
| 3-4 | Lantern |
| 02-Jan | Moon |
"""


def test_a_rulebook_gives_its_tables_and_says_what_it_did(table):
    answer = attach(table, RULEBOOK)
    assert [(t["id"], t["die"], t["rows"]) for t in answer.data["tables"]] == [
        ("summer-weather", "2d4", 2),
        ("winter-weather", "d4", 4),
        ("lights", "d4", 2),
    ]
    assert remarks(answer) == [
        (24, "no row covers 6"),
        (41, "rows 1–3 and 3–4 overlap at 3"),
        (42, "left out “Moon”: “02-Jan” is not a range"),
    ]
    assert "Line 5 (Levels): a chart by “Level”" in answer.text
    assert "Line 12 (Making a wader): these read like the steps" in answer.text
    table.ok("table winter weather rolled 2", result="Sleet,\nand worse")


def test_a_pasted_page_of_prose_and_tabs(table):
    answer = table.ok(
        "import MOTH HOUSE\n\nA small game.\n\nLAMPS\n===\n\n"
        "d2\tLAMP\tOIL\n1.\tTin\tWhale\n2.\tGlass\tNut\n"
        "\nd2\tWING\n1.\tGrey\n2.\tGold\n\n"
        "ENDS (d2)\n===\n\n1. 1 wing singed.\n2. Dawn.\n\n(40 words!)"
    )
    assert [(t["id"], t["rows"]) for t in answer.data["tables"]] == [
        ("lamps", 2),
        ("wing", 2),
        ("ends", 2),
    ]


def test_rows_count_as_written_and_zero_is_the_top_face(table):
    assert attach(table, "Roll;X\n1,3,5;odd\n2,4,6;even").data["tables"][0]["rows"] == 2
    assert only("00-49 low\n50-99 high") == (
        "d100",
        [["1–49", "low"], ["100", "low"], ["50–99", "high"]],
    )


@pytest.mark.parametrize(
    ("cell", "faces", "result"),
    [
        ("d6 x 10p", "4", "40p"),
        ("1d4 × 1,000 bees, 2d6+1 days", "2 1 1", "2000 bees, 3 days"),
        ("[[/r 1d10#why]] rats", "7", "7 rats"),
        ("Roll [[/r 1d4]] for luck", "2", "Roll 1d4 (2) for luck"),
        ("`dice: 1d4` bats", "3", "3 bats"),
        ("Spear (d8); roll a d20; two d6s", "", "Spear (d8); roll a d20; two d6s"),
        ("[[Fens/Eel|an eel]] \\| <b>big</b>", "", "an eel | big"),
    ],
)
def test_what_is_rolled_in_a_cell(table, cell, faces, result):
    attach(table, f"|d2|X|\n|-|-|\n|1|{cell}|\n|2|x|")
    table.ok(f"table upload rolled 1 {faces}", result=result)


def test_an_obsidian_link_reaches_a_note_imported_before(table):
    attach(table, "|d2|Fish|Size|\n|-|-|-|\n|1|eel|long|\n|2|pike|fat|\n^catch", "My Fish.md")
    answer = attach(
        table, "# Net\n1. `dice: [[My Fish#^catch]]|Fish`\n2. `dice: [](gone.md#^lost)`"
    )
    assert remarks(answer) == [(3, "[[lost]] names no table")]
    table.ok("table net rolled 1 2", result="pike")


def test_control_codes_are_made_harmless(table):
    attach(table, "a\x1b[2Jb\nc")
    table.ok("table upload rolled 1", result="a␛[2Jb")
