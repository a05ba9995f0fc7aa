from tests.support.postgres import postgres, url  # noqa: F401
