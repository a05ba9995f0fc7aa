from msgspec.structs import replace

from oddie import File, terminal_request
from oddie.testing import Answer
from tests.support.sessions import full_session


def attach(session, content, name="upload", line="import", **fields):
    """Sends a file as a chat would."""
    data = content.encode() if isinstance(content, str) else content
    request = replace(terminal_request(line), attachment=File(name, data), **fields)
    return Answer(session.engine.handle(request))


def contents(content, name="upload"):
    """The die and the rows of each table that a file gives, by id."""
    session = full_session()
    answer = attach(session, content, name)
    assert answer.ok, answer.text
    return {
        each["id"]: (each["die"], session.ok(f"rows {each['id']}").data["rows"])
        for each in answer.data["tables"]
    }


def only(content, name="upload"):
    (table,) = contents(content, name).values()
    return table


def remarks(answer, kind="warnings"):
    return [(each["line"], each["text"]) for each in answer.data[kind]]
