from typing import Any


def schema() -> dict[str, Any]:
    return {}
