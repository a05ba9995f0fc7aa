from tests.support.pgbouncer import pgbouncer  # noqa: F401
from tests.support.postgres import postgres, url  # noqa: F401
