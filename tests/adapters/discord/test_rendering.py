from hypothesis import given, settings
from hypothesis import strategies as st

from oddie import Aside, File, Letter, Message, Moment, Player, Styled
from oddie.testing import MemoryStore
from oddie_adapters.discord import components, markdown
from oddie_adapters.discord.rendering import render
from tests.support.discord_rules import as_shown, check_message, length

TEXT = st.lists(
    st.sampled_from([*"\\*_~|`<>[]()#-.:/@1a 🐉", "\n", "<@1>", "@everyone", "://", "1. "]),
    max_size=12,
).map("".join)
STYLES = st.sampled_from(["strong", "soft", "struck"])


def rendered(*blocks, **more):
    return render(Letter("1", "discord:1/2", Message(None, blocks), **more), lambda line: "/")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(TEXT | st.builds(Styled, TEXT, STYLES), max_size=4))
def test_any_text_is_shown_as_it_is(line):
    content = markdown.markup([line])
    assert as_shown(content) == ("".join(getattr(x, "text", x) for x in line), [], [])
    assert length(content) <= sum(map(markdown.size, line))


def test_code_cannot_be_broken_out_of():
    assert as_shown(markdown.markup([[Styled("a`` <@1> `", "code")]])) == ("a`` <@1> `", [], [])


def test_a_long_reply_is_split_and_a_longer_one_is_a_file():
    pings, pressed = [Player(f"discord:{10**18 + n}", "") for n in range(30)], "🐉*" * 100
    parts = rendered(Aside("*🐉 " * 1_500), pings=pings, pressed=pressed)
    assert all(length(each.noting("x" * 250).content) <= 2_000 for each in parts)
    assert "".join(as_shown(each.text)[0] for each in parts).count("🐉") == 1_500
    (part,) = rendered(Aside("word " * 10_000))
    assert part.files[0].data.count(b"word") == 10_000


def test_files_are_spread_over_messages_and_one_too_large_is_explained():
    files = [File(f"{n}.md", bytes(size * 2**20)) for n, size in enumerate((6, 6, 11))]
    first, second = rendered(*files)
    assert (first.files, second.files) == ([files[0]], [files[1]])
    assert "over Discord's limit of 10 MB" in first.text


def test_a_dozen_long_steps_fit_and_each_is_read_back():
    lines = [f"move {'🐉' * 30 * (n % 3)} danger {n}" for n in range(8)]
    lines += ["look", "#1", "x" * 200, "go north"]
    moment, store = Moment("0" * 16, 7), MemoryStore()
    message = Message(None, (), lines, notes=dict.fromkeys(lines, "a note " * 20))
    offers = components.offers(Letter("1", "discord:1/2", message, moment=moment), store)
    rows = components.view(offers).to_components()
    check_message({"content": "", "components": rows, "attachments": []}, {}, [])
    assert [len(row["components"]) for row in rows] == [1, 4]
    steps = [components.step_in(each.data, ["discord:1/2"], store) for each in offers]
    assert [(each.line, each.moment) for each in steps] == [(line, moment) for line in lines]
