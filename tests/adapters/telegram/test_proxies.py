from base64 import b64encode

import pytest

from tests.support.bot_api import TOKEN
from tests.support.proxy import PASSWORD, USER, Proxy

TABLE = ("Weather.csv", b"d2,Weather\n1,Hail\n2,Hail again\n")


@pytest.fixture
def proxy(api):
    with Proxy(int(api.url.rpartition(":")[2])) as proxy:
        yield proxy


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("HTTP_PROXY", "http"),
        ("ALL_PROXY", "http"),
        ("ALL_PROXY", "socks5"),
        ("all_proxy", "socks5h"),
        ("ALL_PROXY", "socks"),
    ],
)
def test_it_plays_and_fetches_files_through_a_proxy(api, start, proxy, variable, scheme):
    ada = api.user("Ada")
    start(proxies={variable: proxy.url(scheme)})
    ada.ask("", file=TABLE)
    assert "Hail" in ada.ask("/table weather").text
    assert proxy.served >= api.connections_made


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_refuses_the_password_is_waited_for_and_the_log_omits_it(
    api, start, proxy, scheme
):
    proxy.password = "another"
    bot = start(proxies={"ALL_PROXY": proxy.url(scheme)}).logged("cannot be reached")
    proxy.password = PASSWORD
    assert "→ 2" in api.user("Ada").ask("/roll 2d1").text
    assert "hush" not in bot.log
    assert b64encode(f"{USER}:{PASSWORD}".encode()).decode() not in bot.log


def test_a_proxy_that_is_not_for_this_host_is_never_looked_at(api, start):
    start(proxies={"ALL_PROXY": "gopher://127.0.0.1:1", "NO_PROXY": "fd00::/8,127.0.0.1"})
    assert "→ 2" in api.user("Ada").ask("/roll 2d1").text


def test_a_password_in_the_api_url_is_not_shown(cli, api):
    cli.env |= {"ODDIE_TELEGRAM_TOKEN": TOKEN + "x", "NO_PROXY": "*"}
    done = cli("telegram", "--api-url", api.url.replace("//", "//ada:hush@"))
    assert "rejected" in done.stderr
    assert "hush" not in done.stderr
