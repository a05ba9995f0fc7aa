"""Finding the homeserver, and reaching it through a proxy."""

import ssl

import pytest
import trustme

from tests.support.matrix_proxy import Answer, running_proxy
from tests.support.proxy import PASSWORD, Proxy

WELL_KNOWN = "/.well-known/matrix/client"


def pointing_to(url):
    return Answer(200, {"m.homeserver": {"base_url": url}})


@pytest.fixture
def bot(world):
    bot = world.bot()
    bot.cli.env = {k: v for k, v in bot.cli.env.items() if not k.lower().endswith("_proxy")}
    return bot


@pytest.fixture
def website(synapse, bot, tmp_path):
    """An HTTPS server whose certificate the bot trusts."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost", "matrix.localhost").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    bot.cli.env["SSL_CERT_FILE"] = str(tmp_path / "authority.pem")
    with running_proxy(synapse, tls) as website:
        yield website


@pytest.fixture
def gateway(website, proxy):
    """The only way to the names `localhost` and `matrix.localhost`."""
    secure = dict.fromkeys(["localhost:443", "matrix.localhost:443"], website.server_port)
    with Proxy(proxy.server_port, secure) as gateway:
        yield gateway


def test_the_user_id_is_enough_to_find_the_homeserver(bot, website, gateway, ada):
    website.answers[WELL_KNOWN] = pointing_to("https://matrix.localhost/")
    bot.cli.env["HTTPS_PROXY"] = gateway.url("http")
    bot.set(homeserver="", user=bot.id)
    assert bot.start().room(ada).ask(ada, "!roll d6").encrypted
    assert gateway.targets[0] == "localhost:443"
    assert set(gateway.targets[1:]) == {"matrix.localhost:443"}


def test_a_domain_with_no_such_file_is_itself_the_homeserver(bot, website, gateway):
    website.answers[WELL_KNOWN] = Answer(404)
    bot.cli.env["HTTPS_PROXY"] = gateway.url("http")
    bot.set(homeserver="", user=bot.id)
    bot.start()
    assert set(gateway.targets) == {"localhost:443"}


def test_the_setting_may_be_a_website_that_names_the_homeserver(bot, proxy, synapse):
    proxy.answers = {WELL_KNOWN: pointing_to(synapse.url), "/": Answer(200, "<h1>Welcome</h1>")}
    bot.set(homeserver=proxy.url)
    bot.start()
    assert proxy.paths == ["/_matrix/client/versions", WELL_KNOWN]


def test_a_setting_that_is_a_homeserver_is_kept(bot, proxy, synapse):
    proxy.answers[WELL_KNOWN] = pointing_to(synapse.url)
    bot.set(homeserver=proxy.url)
    bot.start()
    assert proxy.count("/login") == 1


@pytest.mark.parametrize("named", [5, "ftp://localhost", "https://matrix.localhost/chat", "plain"])
def test_a_file_that_names_no_safe_homeserver_gets_one_line(bot, website, gateway, proxy, named):
    website.answers[WELL_KNOWN] = pointing_to(proxy.url if named == "plain" else named)
    bot.cli.env["HTTPS_PROXY"] = gateway.url("http")
    bot.set(homeserver="", user=bot.id)
    assert f"https://localhost{WELL_KNOWN} does not name a homeserver" in bot.refusal()
    assert not proxy.paths


@pytest.mark.parametrize(
    ("variable", "scheme", "secure"),
    [("http_proxy", "http", False), ("ALL_PROXY", "socks5h", True), ("ALL_PROXY", "socks5", False)],
)
def test_a_proxy_carries_everything_and_its_password_is_never_shown(
    bot, gateway, proxy, ada, variable, scheme, secure
):
    bot.set(homeserver="https://localhost" if secure else f"http://localhost:{proxy.server_port}")
    bot.cli.env[variable] = gateway.url(scheme)
    gateway.password = "another"
    refusal = bot.refusal()
    assert "no connection through the proxy" in refusal
    assert not proxy.paths

    gateway.password = PASSWORD
    room = bot.start().room(ada)
    room.ask(ada, "!note The bridge is out.")
    assert b"The bridge" in ada.download(room.ask(ada, "!export markdown story.md"))
    bot.stop()
    assert len(gateway.targets) >= len(proxy.paths)
    assert "hush" not in refusal + bot.log


def test_no_proxy_exempts_a_host(bot, gateway):
    bot.cli.env |= {"ALL_PROXY": gateway.url("http"), "NO_PROXY": "example.org, 127.0.0.1"}
    bot.start()
    assert not gateway.targets


@pytest.mark.parametrize("url", ["ftp://oddie:sesame@127.0.0.1", "http://oddie:sesame/@127.0.0.1"])
def test_a_proxy_that_cannot_be_used_gets_one_line_without_its_password(bot, url):
    bot.cli.env["HTTP_PROXY"] = url
    refusal = bot.refusal()
    assert "HTTP_PROXY is not a proxy" in refusal
    assert "sesame" not in refusal
