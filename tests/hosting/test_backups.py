import gzip
import stat
import tempfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Player
from merlouf_site import backups, home
from notifications.dispatch import Dispatcher
from tests.table import Party, player

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(tmp_path, settings):
    settings.MERLOUF_KEY_FILE = tmp_path / "secret-key"
    party = Party("Ann", "Bob")
    party.play_phase()
    Dispatcher().send_some()
    call_command("backup", tmp_path / "backup")
    return tmp_path / "backup"


def everything():
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in backups.tables(apps)}


def rewrite(path, change):
    path.write_bytes(gzip.compress(change(gzip.decompress(path.read_bytes()))))


def test_every_row_and_the_secret_come_back_as_they_were(backup, settings):
    before = everything()
    player("Eve")

    call_command("restore", backup, "--replace")

    assert everything() == before
    assert settings.MERLOUF_KEY_FILE.read_text() == settings.SECRET_KEY
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert player("Fay").pk > max(row[0] for row in before[Player])


def test_players_are_not_overwritten_unasked(backup):
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)


DAMAGES = [
    (lambda path: path.unlink(), "No such file"),
    (lambda path: path.write_bytes(b""), "no backup of Merlouf"),
    (lambda path: path.write_text("SQLite format 3"), "no backup of Merlouf"),
    (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
    (lambda path: rewrite(path, lambda text: text[: text.rindex(b"{")]), "damaged"),
    (lambda path: rewrite(path, lambda text: text.replace(b"\n[", b" [", 1)), "rows are missing"),
    (lambda path: rewrite(path, lambda text: text.replace(b'backup":1', b'backup":2', 1)), "format 2"),
    (lambda path: rewrite(path, lambda text: text.replace(b'"games","', b'"games","9', 1)), "later version"),
]


def test_a_wrong_file_is_refused_and_changes_nothing(backup):
    before, sound = everything(), backup.read_bytes()
    for damage, cause in DAMAGES:
        backup.write_bytes(sound)
        damage(backup)

        with pytest.raises(CommandError, match=cause):
            call_command("restore", backup, "--replace")

    assert everything() == before


@pytest.mark.parametrize("command", [["serve"], ["restore", "backup", "--replace"]])
def test_a_home_that_is_being_served_is_left_alone(command, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", tempfile.tempdir)  # which serve changes

    with home.alone(""), pytest.raises(CommandError, match="already running"):
        call_command(*command)


def test_a_backup_that_fails_leaves_the_last_one(backup, monkeypatch):
    last = backup.read_bytes()
    monkeypatch.setattr(backups, "tables", lambda _: open("/nowhere"))  # noqa: PTH123, SIM115

    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", backup)

    assert list(backup.parent.iterdir()) == [backup]
    assert backup.read_bytes() == last
    assert not (connection.connection.in_transaction if connection.vendor == "sqlite" else connection.in_atomic_block)
