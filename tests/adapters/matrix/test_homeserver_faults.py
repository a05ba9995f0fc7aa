"""This stops its homeserver, so it has one of its own."""

from tests.support.matrix import World, running_synapse


def test_the_bot_rides_out_a_homeserver_restart_and_its_default_rate_limit(tmp_path):
    with (
        running_synapse(tmp_path, durable=True) as synapse,
        World(synapse, tmp_path, forks=True) as world,
    ):
        bot, ada, bo = world.bot().start(), world.person("Ada"), world.person("Bo")
        busy, calm = bot.room(ada, bo), bot.room(bo)
        synapse.stop()
        bot.await_log("Waiting for the homeserver")
        synapse.start(default_message_rate=True)
        bot.await_log("The homeserver is back")

        assert calm.ask(bo, "!roll d6").encrypted
        bot.stop()

        # Each player stays inside their own burst of 10, and together they overrun the bot's.
        sent = [person.say(busy.id, "!roll d6") for person in [ada, bo] * 6 + [ada]]
        bot.start().await_log("limits how fast")
        calm.ask(bo, "!roll d6")
        assert sent[-1] not in [message.answers for message in busy.messages(bo)]
        busy.answer(bo, sent[-1])
        assert [message.answers for message in busy.messages(bo) if message.answers] == sent
        bot.stop()
