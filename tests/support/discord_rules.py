"""What Discord refuses, after its API reference, and how its apps show Markdown."""

import re

EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12
FILE_BYTES = 10 * 2**20

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
_LIVE = re.compile(
    r"```\n(?P<block>.*?)\n```|``(?P<ticks>.+?)``|`(?P<code>[^`]+)`|\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<mention><@\d+>|@everyone|@here)|(?P<style>\*\*|\*|~~|^-# )"
    r"|(?P<other>[_`|<\[]|://|^ *(?:#{1,3} |>|- |\d+\. ))",
    re.DOTALL | re.MULTILINE,
)


class DiscordError(Exception):
    def __init__(self, status, code, message, **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


class Broken(DiscordError):
    """A request that no correct bot makes."""

    def __init__(self, message, status=400, code=50035):
        super().__init__(status, code, message)


def require(holds, rule):
    if not holds:
        raise Broken(rule)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def as_shown(content):
    """The text that a reader sees, its live mentions, and any markup that Oddie never means."""
    mentions, stray = [], []

    def shown(found):
        kind, text = found.lastgroup, found[found.lastgroup]
        {"mention": mentions, "other": stray}.get(kind, []).append(text)
        return "" if kind == "style" else text

    return _LIVE.sub(shown, content).replace("\u200b", ""), mentions, stray


def check_message(message, body, files):
    """`message` is how it would stand after the send or the edit in `body`."""
    content, rows = message["content"], message["components"]
    require(content.strip() or rows or message["attachments"], "Cannot send an empty message")
    require(length(content) <= 2000, "content: Must be 2000 or fewer in length")
    require(len(files) <= 10, "Maximum number of attachments is 10")
    require(len(str(body.get("nonce", ""))) <= 25, "nonce: Must be 25 or fewer in length")
    if sum(len(data) for _, data in files) > FILE_BYTES:
        raise Broken("Request entity too large", 413, 40005)
    if "content" in body:
        allowed = body.get("allowed_mentions", {"parse": ["everyone"]})
        require(not allowed.get("parse"), "its text could mention anyone")
        require(not allowed.get("replied_user"), "it would notify whomever it answers")
        require(not as_shown(content)[2], f"unescaped markup in {content!r}")
    require(len(rows) <= 5, "components: Must be 5 or fewer in length")
    ids = [each["custom_id"] for row in rows for each in row["components"]]
    require(len(ids) == len(set(ids)), "Component custom id cannot be duplicated")
    for row in rows:
        kinds = [each["type"] for each in row["components"]]
        is_full = kinds == [SELECT] or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        require(row["type"] == ROW and is_full, "a row holds one menu, or up to five buttons")
        for each in row["components"]:
            _check_component(each)


def _check_component(component):
    _within(component["custom_id"], 100, "custom_id")
    if component["type"] == BUTTON:
        _within(component["label"], 80, "label")
        return
    values = [each["value"] for each in component["options"]]
    require(1 <= len(set(values)) == len(values) <= 25, "a menu has 1 to 25 distinct options")
    for each in component["options"]:
        for key in ("label", "value", "description"):
            _within(each.get(key, "-"), 100, key)


def check_form(form):
    _within(form["custom_id"], 100, "custom_id")
    _within(form["title"], 45, "title")
    require(1 <= len(form["components"]) <= 5, "a form has 1 to 5 parts")
    for part in form["components"]:
        require((part["type"], part["component"]["type"]) == (LABEL, TEXT_INPUT), "not a text box")
        _within(part["label"], 45, "label")
        require(part["component"].get("max_length", 1) <= 4000, "max_length: over 4000")
        require(not part["component"].get("label"), "a box within a label has none of its own")


def check_choices(choices):
    require(len(choices) <= 25, "choices: Must be 25 or fewer in length")
    for each in choices:
        _within(each["name"], 100, "name")
        _within(each["value"], 100, "value")


def check_commands(commands, most=100):
    names = [each["name"] for each in commands]
    require(len(set(names)) == len(names) <= most, f"at most {most} distinct names")
    for each in commands:
        is_a_name = re.fullmatch(r"[-\w]{1,32}", each["name"]) and each["name"].islower()
        require(is_a_name, f"name: {each['name']} is invalid")
        _within(each["description"], 100, "description")
        options = each.get("options", [])
        optional = [not option.get("required") for option in options]
        require(optional == sorted(optional), "Required options must be placed first")
        check_commands(options, 25)


def _within(text, most, what):
    require(1 <= length(text) <= most, f"{what}: Must be between 1 and {most} in length")
