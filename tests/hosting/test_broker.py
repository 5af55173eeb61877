from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection

from merlouf_site.broker import Transport
from merlouf_site.celery import PERIODS, app


@pytest.fixture
def channel(tmp_path):
    with Connection(transport=Transport, transport_options={"folder": tmp_path}) as connection:
        yield connection.channel()


def test_each_message_reaches_exactly_one_of_the_readers_that_race_its_writer(channel):
    def read():
        got = []
        while True:
            finished = writing.done()
            try:
                got.append(channel._get("game"))
            except Empty:
                if finished:
                    return got

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(lambda: [channel._put("game", number) for number in range(300)])
        first, second = pool.submit(read), pool.submit(read)

    assert sorted(first.result() + second.result()) == list(range(300))


def test_a_file_that_a_power_cut_left_empty_is_passed_over(channel, tmp_path):
    channel._put("game", "wake up")
    (tmp_path / "game" / "0.json").touch()

    assert channel._get("game") == "wake up"
    assert not list((tmp_path / "game").iterdir())


def test_every_periodic_task_exists():
    app.loader.import_default_modules()

    assert set(PERIODS) <= set(app.tasks)


def test_mail_has_its_own_queue_where_a_live_match_goes_first():
    def route(task, *arguments):
        found = app.amqp.router.route({}, task, arguments)
        return found["queue"].name, found.get("priority")

    assert route("notifications.dispatch", "match") == ("mail", 0)
    assert route("notifications.dispatch", None) == route("notifications.dispatch") == ("mail", 9)
    assert route("games.resolve", "match") == route("notifications.read_waiting_mail") == ("game", None)
