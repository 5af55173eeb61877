"""The processes of deploy/, on real PostgreSQL and Redis."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.hosting.remote import RemoteParty
from tests.services import Merlouf, Postgres, Redis, Relay, until

NAMES = ("Ann", "Bob", "Cyd", "Eve", "Fay", "Gus")


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


def play_to_the_end(party, after_phase):
    """In each phase, all who are awaited order at the same instant. Gives the phases and who ordered in each."""
    ordered = {}
    with ThreadPoolExecutor(len(NAMES)) as pool:
        while phase := party.phase():
            together = threading.Barrier(len(phase["waiting_for"]))

            def order(name, phase=phase, together=together):
                together.wait()
                party.order(name, phase, "auto")

            list(pool.map(order, phase["waiting_for"]))
            ordered[phase["id"]] = phase["waiting_for"]
            party.wait_for_the_end_of(phase)
            after_phase(len(ordered))
    return ordered


def test_six_players_order_at_once_while_a_backup_is_taken_that_restores_into_both_databases(postgres, tmp_path):
    database, backup, record = postgres.database("live"), tmp_path / "backup", tmp_path / "record.json"
    with (
        Redis() as redis,
        Relay() as relay,
        Merlouf(DATABASE_URL=database, REDIS_URL=redis.url, EMAIL_URL=relay.url) as site,
    ):
        site.produce()
        site.spawn("scheduler")  # a second one, by mistake
        party = RemoteParty(site, *NAMES)
        backing_up = []

        def disturb(phases):
            if phases == 2:
                backing_up.append(site.spawn("backup", backup))
                redis.flush()

        ordered = play_to_the_end(party, disturb)

        until(lambda: all(relay.to(f"{name.lower()}@example.org", "result") for name in NAMES), "the result mails")
        record.write_text(json.dumps(party.call("Ann", "GET", "record/")))
        site.run("verify", record)
        site.run("doctor", "--smtp-port", site.smtp_port)
        assert backing_up[0].popen.wait(60) == 0
        assert len({mail["Message-ID"] for mail in relay.mails}) == len(relay.mails)
        assert '"level": "error"' not in site.logs()
        assert {path.name for path in site.folder.iterdir() if path.suffix != ".log"} == {"home"}

    with psycopg.connect(database) as connection:
        stored = connection.execute(
            "SELECT phase_id::text, array_agg(name ORDER BY name) FROM games_order "
            "JOIN games_seat seat ON seat.id = seat_id WHERE phase_id IS NOT NULL GROUP BY 1"
        )
        assert dict(stored.fetchall()) == ordered

    for url in ("", postgres.database("restored")):
        with Merlouf(DATABASE_URL=url) as party.site:
            party.site.run("restore", backup)
            party.site.serve()
            if phase := party.phase():
                for name in phase["waiting_for"]:
                    party.order(name, phase, "auto")
                party.wait_for_the_end_of(phase)
            assert '"level": "error"' not in party.site.logs()


WRITE_DURING_A_SNAPSHOT = """
import threading
from games.models import Player
from merlouf_site.backups import snapshot
with snapshot():
    print(Player.objects.count())
    writer = threading.Thread(target=lambda: Player.objects.create(email="ann@example.org"))
    writer.start()
    writer.join()
    print(Player.objects.count())
print(Player.objects.count())
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_sees_one_instant_and_holds_up_no_writer(database, request):
    url = request.getfixturevalue("postgres").database("snapshot") if database == "postgres" else ""
    with Merlouf(DATABASE_URL=url) as site:
        site.run("migrate")

        assert site.run("shell", "-v0", "-c", WRITE_DURING_A_SNAPSHOT).stdout.split() == ["0", "0", "1"]
