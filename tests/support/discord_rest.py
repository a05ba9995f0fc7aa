"""The routes of the local Discord's REST API. Any other is an error in the bot."""

import time

from tests.support import discord_rules as rules
from tests.support.discord_people import BOT, PIN, VIEW, Message
from tests.support.discord_rules import EPHEMERAL, LOADING, Broken, DiscordError, require

_SEND, _ATTACH, _HISTORY = 1 << 11, 1 << 15, 1 << 16
_MESSAGE_CONTENT_FLAG, _MEMBERS_FLAG = 1 << 19, 1 << 15
_RESPONSES = {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5)}
"""For each type of interaction, the types of callback that it may have."""


class Rest:
    def __init__(self, api):
        self.api = api
        self._nonces = {}

    def answer(self, method, path, body, files, query):
        match method, *path.split("/"):
            case "POST", "interactions", _, token, "callback":
                return self._callback(self.api.interactions[token], body, files)
            case _, "webhooks", _, token, *rest:
                return self._webhook(self.api.interactions[token], method, rest, body, files)
            case _, "channels", id, *rest:
                channel = self.api.channels[int(id)]
                if not channel.rights_of(BOT) & VIEW:
                    raise DiscordError(403, 50001, "Missing Access")
                return self._in_channel(channel, (method, *rest), body, files, query)
            case "POST", "users", "@me", "channels":
                return self.api.users[int(body["recipient_id"])].direct.json
            case "PUT", "applications", _, "commands":
                rules.check_commands(body)
                # Discord leaves out what is empty, and adds what it likes.
                ids = {"id": "1", "application_id": str(BOT.id)}
                self.api.commands = [_without_defaults(each) | ids for each in body]
                return self.api.commands
            case "GET", *names:
                return self._look_up(names)
        raise Broken(f"no such route: {method} {path}", 404, 0)

    def _look_up(self, names):
        api = self.api
        match names:
            case ["users", "@me"]:
                return BOT.json
            case ["applications", _, "commands"]:
                return api.commands
            case ["oauth2", "applications", "@me"]:
                flags = api.message_content * _MESSAGE_CONTENT_FLAG | _MEMBERS_FLAG
                texts = dict.fromkeys(("name", "description", "verify_key"), "Oddie")
                switches = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
                return {"id": str(BOT.id), "owner": BOT.json, "flags": flags} | texts | switches
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": api.logins_left, "reset_after": 3_600_000}
                return {"url": api.gateway_url, "shards": 1, "session_start_limit": limit}
            case ["guilds", _, "members", id]:
                if int(id) not in api.members:
                    raise DiscordError(404, 10007, "Unknown Member")
                return api.users[int(id)].member
        raise Broken(f"no such route: GET {names}", 404, 0)

    def _callback(self, it, body, files):
        kind, data = body["type"], body.get("data") or {}
        if it.response:
            raise Broken("Interaction has already been acknowledged", 400, 40060)
        it.took = time.monotonic() - it.at
        if it.took > 3:
            raise DiscordError(404, 10062, "Unknown interaction")
        require(kind in _RESPONSES[it.kind], "that callback does not fit the interaction")
        if kind in (8, 9):
            rules.check_form(data) if kind == 9 else rules.check_choices(data["choices"])
            it.result = data
        elif kind == 4:
            it.original = self._write(self._new(it.channel, data, it), data, files)
        elif kind == 5:
            it.original = self._new(it.channel, data, it)
            it.original.json["flags"] |= LOADING
            it.channel.messages.append(it.original)
        it.response = kind
        about = {"id": str(it.id), "type": it.kind}
        if it.original is None:
            return {"interaction": about}
        resource = {"resource": {"type": kind, "message": it.original.json}} if kind == 4 else {}
        return {"interaction": about | {"response_message_id": it.original.json["id"]}} | resource

    def _webhook(self, it, method, rest, body, files):
        if not it.response:
            raise DiscordError(404, 10015, "Unknown Webhook")
        if not rest:
            # A placeholder keeps its own audience, whatever the follow-up that fills it asks for.
            waits = it.original in it.channel.messages and it.original.is_placeholder
            return self._write(
                it.original if waits else self._new(it.channel, body, it), body, files
            ).json
        is_original = rest[1] == "@original"
        own = [it.original] if is_original else [x for x in it.messages if x.json["id"] == rest[1]]
        message = _found(x for x in own if x in it.channel.messages)
        if method == "DELETE":
            return it.channel.messages.remove(message)
        return self._write(message, body, files).json

    def _in_channel(self, channel, route, body, files, query):
        def message(id):
            return _found(x for x in channel.messages if x.json["id"] == id and not x.is_ephemeral)

        match route:
            case ["GET"]:
                return channel.json
            case "GET", "messages":
                later = [x for x in channel.messages if int(x.json["id"]) > int(query["after"])]
                typed = [channel.as_the_bot_sees(x) for x in later if not x.json["author"]["bot"]]
                return typed[: int(query["limit"])][::-1]
            case "POST", "messages":
                return self._create(channel, body, files).json
            case "PATCH", "messages", id:
                return self._write(message(id), body, files).json
            case "PUT", "messages", "pins", id:
                _need(channel, PIN)
                return channel.pinned.append(message(id))
        raise Broken(f"no such route in a channel: {route}", 404, 0)

    def _create(self, channel, body, files):
        if channel.user and not channel.user.takes_messages:
            raise DiscordError(403, 50007, "Cannot send messages to this user")
        _need(channel, _SEND | (_ATTACH if files else 0))
        if "message_reference" in body and not channel.rights_of(BOT) & _HISTORY:
            raise DiscordError(400, 160002, "Cannot reply without permission to read history")
        require(not body.get("flags", 0) & EPHEMERAL, "only an interaction's can be ephemeral")
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            message = self._new(channel, body)
            message.json |= {key: body[key] for key in body.keys() & {"message_reference"}}
            self._nonces[nonce] = self._write(message, body, files)
        return self._nonces[nonce]

    def _new(self, channel, body, it=None):
        flags = body.get("flags") or 0
        reader = it.user if flags & EPHEMERAL else channel.user
        return Message(channel, channel.new_message(BOT) | {"flags": flags}, reader, it)

    def _write(self, message, body, files):
        is_new = message not in message.channel.messages
        is_first_text = is_new or message.is_placeholder
        new = message.json | {key: body[key] for key in ("content", "components") if key in body}
        new |= {"flags": new["flags"] & ~LOADING, "content": new["content"] or ""}
        new["attachments"] = new["attachments"] + [self.api.attachment(*each) for each in files]
        rules.check_message(new, body, files)
        message.json = new
        if is_first_text:
            allowed = [f"<@{id}>" for id in body["allowed_mentions"].get("users", [])]
            message.notifies = [x for x in rules.as_shown(new["content"])[1] if x in allowed]
            message.files, message.first_rows = files, new["components"]
            if message.behind:
                message.behind.messages.append(message)
        if is_new:
            message.channel.messages.append(message)
        return message


def _need(channel, rights):
    if channel.rights_of(BOT) & rights != rights:
        raise DiscordError(403, 50013, "Missing Permissions")


def _found(messages):
    for message in messages:
        return message
    raise DiscordError(404, 10008, "Unknown Message")


def _without_defaults(declared):
    options = [_without_defaults(each) for each in declared.get("options", [])]
    return {key: value for key, value in (declared | {"options": options}).items() if value}
