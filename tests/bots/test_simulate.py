import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def simulate(options):
    out = StringIO()
    call_command("simulate", *options.split(), stdout=out)
    return out.getvalue()


def test_the_same_seed_gives_the_same_figures_and_they_add_up():
    options = "--players 3 --matches 3 --variant traps --strategy opening --strategy random --json --seed "

    figures = json.loads(simulate(options + "7"))

    assert figures == json.loads(simulate(options + "7"))
    assert figures["scores"] != json.loads(simulate(options + "8"))["scores"]
    assert sum(figures["wins_by_seat"]) == pytest.approx(1)
    assert figures["wins_by_strategy"]["opening"] + 2 * figures["wins_by_strategy"]["random"] == pytest.approx(1)
    assert sum(card["rounds"] for card in figures["cards"]) == 3 * 3 * 6


def test_the_tables_show_the_figures():
    figures = json.loads(simulate("--players 2 --matches 1 --json"))

    rows = [" ".join(line.split()) for line in simulate("--players 2 --matches 1").splitlines()]

    assert f"1 {figures['wins_by_seat'][0]:.1%}" in rows
    assert f"battles {figures['battles']} {figures['battles'] / 6:.2f}" in rows
    assert any(row.startswith(figures["cards"][0]["card"]) for row in rows)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--matches 0", "at least 1"),
        ("--players 7", "invalid choice"),
        ("--players 2" + " --strategy bot" * 3, "3 strategies"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(CommandError, match=message):
        simulate(options)


def test_it_plays_with_the_hosts_box(settings, tmp_path):
    settings.MERLOUF_BOX = str(tmp_path / "mine.toml")

    with pytest.raises(CommandError, match=r"mine\.toml: cannot be read"):
        simulate("--matches 1")
