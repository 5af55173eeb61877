"""Plays a running service through its API."""

from tests.services import until

SIGN_UP = """
from games.actions import players
for name in names:
    players.confirm(player := players.player_at(f"{name.lower()}@example.org", name))
    print(players.issue_token(player))
"""


class RemoteParty:
    def __init__(self, site, *names, **options):
        self.site = site
        # One process for all, as each start of `merlouf token` costs a second.
        script = f"names = {names}{SIGN_UP}"
        self.tokens = dict(zip(names, site.run("shell", "-v0", "-c", script).stdout.split(), strict=True))
        self.host, *guests = names
        invite = [f"{name.lower()}@example.org" for name in guests]
        status, match = site.request("POST", "/api/v1/matches/", {"invite": invite} | options, self.tokens[self.host])
        assert status == 201, match
        self.id = match["id"]
        for name in guests:
            self.call(name, "POST", "join/", {})

    def call(self, name, method, path="", body=None):
        status, answer = self.site.request(method, f"/api/v1/matches/{self.id}/{path}", body, self.tokens[name])
        assert status == 200, answer
        return answer

    def phase(self):
        return self.call(self.host, "GET")["phase"]

    def order(self, name, phase, text):
        return self.call(name, "POST", "orders/", {"phase": phase["id"], "text": text})

    def wait_for_the_end_of(self, phase):
        until(lambda: (self.phase() or {}).get("id") != phase["id"], "the phase to be resolved")
