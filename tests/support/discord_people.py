"""The people and channels of the local Discord, and what they can do there."""

import textwrap
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from mimetypes import guess_type

from tests.support.discord_rules import BUTTON, EPHEMERAL, LOADING, SELECT, as_shown

VIEW, MANAGE_CHANNELS, PIN = 1 << 10, 1 << 4, 1 << 51
USUAL_RIGHTS = VIEW | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38
"""To send, attach, read history and send in threads too."""
_PHONE_COLUMNS = 44


def now():
    return datetime.now(UTC).isoformat()


@dataclass(eq=False)
class User:
    id: int
    name: str
    is_bot: bool = False
    takes_messages: bool = True
    direct: "Channel | None" = None

    @property
    def json(self):
        names = {"username": f"user{self.id % 10_000}", "global_name": self.name}
        return {
            "id": str(self.id),
            "discriminator": "0",
            "avatar": None,
            "bot": self.is_bot,
        } | names

    @property
    def member(self):
        return {"user": self.json, "roles": [], "flags": 0, "joined_at": "2026-01-01T00:00:00Z"}

    @property
    def mention(self):
        return f"<@{self.id}>"


BOT = User(4_242_424_242_424_242_424, "Oddie", is_bot=True)


@dataclass(eq=False)
class Message:
    """`reader` is the one user who can see it, or None for everyone in its channel."""

    channel: "Channel"
    json: dict
    reader: User | None = None
    behind: "Interaction | None" = None
    """The interaction that anyone who sees this can open, and read."""
    files: list = field(default_factory=list)
    notifies: list = field(default_factory=list)
    first_rows: list = field(default_factory=list)
    """The buttons that it was sent with, which a slow phone may still show."""

    @property
    def text(self):
        return as_shown(self.json["content"])[0]

    @property
    def is_ephemeral(self):
        return bool(self.json["flags"] & EPHEMERAL)

    @property
    def is_placeholder(self):
        return bool(self.json["flags"] & LOADING)

    @property
    def buttons(self):
        return {each["label"]: each["custom_id"] for each in self._components(BUTTON)}

    @property
    def menus(self):
        return {each["placeholder"]: each for each in self._components(SELECT)}

    def press(self, user, start):
        """Presses the first button whose label starts so, or else picks that from a menu."""
        found = [
            {"component_type": BUTTON, "custom_id": id}
            for label, id in self.buttons.items()
            if label.startswith(start)
        ] + [
            {"component_type": SELECT, "custom_id": menu["custom_id"], "values": [each["value"]]}
            for menu in self.menus.values()
            for each in menu["options"]
            if each["label"].startswith(start)
        ]
        assert found, f"no “{start}” among {[*self.buttons, *self.menus]}"
        assert self.reader in (None, user)
        return self.channel.interact(user, 3, found[0], self)

    def _components(self, kind):
        return [x for row in self.first_rows for x in row["components"] if x["type"] == kind]


@dataclass(eq=False)
class Interaction:
    id: int
    channel: "Channel"
    user: User
    kind: int
    data: dict
    pressed: Message | None
    at: float = field(default_factory=time.monotonic)
    response: int | None = None
    """The type of its one callback."""
    took: float | None = None
    original: Message | None = None
    messages: list = field(default_factory=list)
    result: dict | None = None
    """Its form, or its completions."""
    event: dict | None = None

    def acknowledged(self):
        self.channel.api.until(lambda: self.response)
        return self

    @property
    def answer(self):
        """The first message that its user is shown in answer."""
        return self.channel.api.until(lambda: self.messages and self.messages[0])

    def submit(self, text):
        """Fills in the form that it opened."""
        form = self.acknowledged().result
        box = {"type": 4, "custom_id": form["components"][0]["component"]["custom_id"]}
        parts = [{"type": 18, "id": 1, "component": box | {"id": 2, "value": text}}]
        data = {"custom_id": form["custom_id"], "components": parts}
        return self.channel.interact(self.user, 5, data, self.pressed)


@dataclass(eq=False)
class Channel:
    """With a `user`, it is their direct messages."""

    api: object
    id: int
    parent: "Channel | None" = None
    user: User | None = None
    rights: dict = field(default_factory=dict)
    """Those of each user who has other than the usual ones."""
    messages: list = field(default_factory=list)
    pinned: list = field(default_factory=list)

    @property
    def json(self):
        if self.user:
            return {"id": str(self.id), "type": 1, "recipients": [self.user.json]}
        own = [
            {"id": str(user.id), "type": 1, "allow": str(has), "deny": str(USUAL_RIGHTS & ~has)}
            for user, has in self.rights.items()
        ]
        named = {"id": str(self.id), "guild_id": str(self.api.server), "name": "table"}
        if self.parent is None:
            return named | {"type": 0, "position": 0, "permission_overwrites": own}
        details = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": now()}
        counts = {"message_count": 0, "member_count": 1, "owner_id": str(BOT.id)}
        return (
            named
            | counts
            | {"type": 11, "parent_id": str(self.parent.id), "thread_metadata": details}
        )

    def rights_of(self, user):
        return self.parent.rights_of(user) if self.parent else self.rights.get(user, USUAL_RIGHTS)

    def set_rights(self, user, rights):
        self.rights[user] = rights
        self.api.dispatch("CHANNEL_UPDATE", self.json)

    # Reading

    def seen_by(self, user=None):
        """The bot's messages that a user can see; with none, those that everyone can."""
        ours = (each for each in self.messages if each.json["author"]["bot"])
        return [x for x in ours if x.reader in (None, user) and not x.is_placeholder]

    def saying(self, words, user=None):
        user = user or self.user
        return self.api.until(
            lambda: next((x for x in self.seen_by(user) if words in x.text), None)
        )

    def settle(self, user):
        """Waits until all that has been sent here so far is answered, and gives what is public."""
        mark = self.use(user, "oddie", "no-such-command").answer
        self.messages.remove(mark)
        return self.seen_by()

    def on_a_phone(self, user=None):
        lines = []
        for each in self.seen_by(user or self.user):
            used = each.behind and each.behind.data.get("name")
            lines += [f"  ╭ {each.behind.user.name} used /{used}"] if used else []
            lines.append("┌ Oddie" + (" (only you can see this)" if each.is_ephemeral else ""))
            for line in each.text.splitlines():
                lines += [f"│ {x}" for x in textwrap.wrap(line, _PHONE_COLUMNS) or [""]]
            lines += [f"│ <{name}>" for name, _ in each.files]
            if labels := [*(f"{x} ▾" for x in each.menus), *each.buttons]:
                lines.append("│ " + " ".join(f"[{x}]" for x in labels))
        return "\n".join(lines)

    # Acting

    def use(self, user, name, words=None, *, file=None, kind=2):
        """Sends a slash command as Discord's apps would, from what the bot has registered."""
        declared = {each["type"]: each for each in self.api.command(name).get("options", [])}
        assert words is not None or not declared.get(3, {}).get("required"), "it needs its words"
        data = {"id": "1", "name": name, "type": 1, "options": []}
        if words is not None:
            option = {"name": declared[3]["name"], "type": 3, "value": words.strip()}
            data["options"].append(option | ({"focused": True} if kind == 4 else {}))
        if file:
            attached = self.api.attachment(*file)
            data["options"].append(
                {"name": declared[11]["name"], "type": 11, "value": attached["id"]}
            )
            data["resolved"] = {"attachments": {attached["id"]: attached}}
        return self.interact(user, kind, data)

    def ask(self, user, line, **more):
        return self.use(user, "oddie", line, **more).answer

    def play(self, *moves):
        """Sends each (user, line), and waits until all have been answered."""
        for user, line in moves:
            self.use(user, "oddie", line).acknowledged()
        return self.settle(moves[-1][0])

    def completions(self, user, name, words):
        choices = self.use(user, name, words, kind=4).acknowledged().result["choices"]
        return [each["value"] for each in choices]

    def interact(self, user, kind, data, pressed=None):
        it = Interaction(self.api.snowflake(), self, user, kind, data, pressed)
        member = user.member | {"permissions": str(self.rights_of(user))}
        who = {"user": user.json} if self.user else {"member": member, **self._where}
        it.event = who | {
            "id": str(it.id),
            "token": f"token{it.id}",
            "application_id": str(BOT.id),
            "version": 1,
            "type": kind,
            "data": data,
            "channel": self.json,
            "channel_id": str(self.id),
            "attachment_size_limit": 10 * 2**20,
            **({"message": pressed.json} if pressed else {}),
        }
        self.api.interactions[it.event["token"]] = it
        self.api.dispatch("INTERACTION_CREATE", it.event)
        return it

    def say(self, user, text="", *, reply_to=None, file=None):
        message = Message(self, self.new_message(user) | {"content": text})
        message.json["mentions"] = [x.json for x in self.api.users.values() if x.mention in text]
        if file:
            message.json["attachments"] = [self.api.attachment(*file)]
        if reply_to:
            reference = {"message_id": reply_to.json["id"], "channel_id": str(self.id)}
            quoted = {"message_reference": reference, "referenced_message": reply_to.json}
            message.json |= quoted | {"type": 19}
        self.messages.append(message)
        self.api.dispatch("MESSAGE_CREATE", self.as_the_bot_sees(message))
        return message

    def edit(self, message, text):
        message.json |= {"content": text, "edited_timestamp": now()}
        self.api.dispatch("MESSAGE_UPDATE", self.as_the_bot_sees(message))

    def as_the_bot_sees(self, message):
        author = self.api.users[int(message.json["author"]["id"])]
        seen = message.json if self.user else message.json | {"member": author.member}
        may_read = self.api.message_content or self.user or BOT.mention in seen["content"]
        return seen if may_read else seen | {"content": "", "attachments": []}

    def new_message(self, author):
        lists = ("mentions", "mention_roles", "attachments", "embeds", "components")
        return {
            "id": str(self.api.snowflake()),
            "channel_id": str(self.id),
            "author": author.json,
            "type": 0,
            "flags": 0,
            "content": "",
            "timestamp": now(),
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{key: [] for key in lists},
            **self._where,
        }

    @property
    def _where(self):
        return {} if self.user else {"guild_id": str(self.api.server)}


def attachment_json(id, url, name, data):
    about = {"filename": name, "size": len(data), "content_type": guess_type(name)[0]}
    return {"id": str(id), "url": url, "proxy_url": url} | about
