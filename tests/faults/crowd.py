"""Players who keep trying, as a mail server or a careful program does, and who note all that is acknowledged."""

import contextlib
import email.utils
import http.client
import json
import math
import queue
import random
import smtplib
import threading
import time
import uuid
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email.message import EmailMessage

from tests.faults.rig import PATIENCE
from tests.hosting.remote import SIGN_UP
from tests.services import HOST, until

# How each seat plays, and the length of a phase. In the hurried match, deadlines race with orders.
TABLES = (
    (("mail", "mail"), 3600),
    (("rest", "mail"), 2),
    (("rest", "rest", "mail"), 3600),
    (("rest", "mail"), 3600),
)
FEWEST_MOVES_A_MATCH = 50
PAUSE_SECONDS = 0.3
LOOKS_EVERY_SECONDS = 30


@dataclass(frozen=True)
class Move:
    """An order that the service acknowledged, with a 200 or a 250."""

    match: str
    phase: str
    address: str
    channel: str
    text: str
    at: float


class Stopped(Exception):
    pass


class Crowd(contextlib.AbstractContextManager):
    def __init__(self, rig, matches, seed):
        self.rig, self.site, self.seed = rig, rig.site, seed
        self.moves, self.repeats, self.statuses = [], [], set()
        self.most_moves = math.inf  # for now
        self.inboxes, self.stopping = defaultdict(queue.SimpleQueue), threading.Event()
        rig.relay.listener = lambda mail: self.inboxes[mail.match, mail.to].put(mail)
        names = [f"P{number}" for number in range(3 + matches // 2)]  # each sits at several tables
        tokens = self.site.run("shell", "-v0", "-c", f"names = {names}{SIGN_UP}").stdout.split()
        self.tokens = {f"{name.lower()}@example.org": token for name, token in zip(names, tokens, strict=True)}
        self.hosts = {}
        self.seats = [seat for number in range(matches) for seat in self.make_match(number)]

    def make_match(self, number):
        dice, (ways, seconds) = random.Random(f"{self.seed} {number}"), TABLES[number % len(TABLES)]
        host, *guests = addresses = dice.sample(sorted(self.tokens), len(ways))
        match = self.create(host, invite=guests, phase_seconds=seconds)
        self.rig.sql(f"UPDATE games_match SET seed = '{dice.random()}' WHERE id = '{uuid.UUID(match).hex}'")
        self.hosts[match] = host
        return [
            Seat(self, match, address, way, seconds < 60, random.Random(dice.random()))
            for address, way in zip(addresses, ways, strict=True)
        ]

    def create(self, host, **options):
        status, match = self.site.request("POST", "/api/v1/matches/", options, self.tokens[host])
        assert status == 201, match
        return match["id"]

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.seats))
        self.playing = [self.pool.submit(seat.play) for seat in self.seats]
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.pool.shutdown(wait=False)

    @property
    def finished(self):
        return all([seat.done() and not seat.result() for seat in self.playing])  # noqa: C419 (raises any seat's error)

    def wait_for_move(self, number):
        def goes_on(made):
            for process in self.site.processes:
                process.check()
            return len(self.moves) > made or self.finished

        while (made := len(self.moves)) < number and not self.finished:
            until(lambda: goes_on(made), "any match to move on", PATIENCE)

    def insist(self, attempt):
        while not self.stopping.is_set():
            with contextlib.suppress(OSError, http.client.HTTPException):
                if answer := attempt():
                    return answer
            time.sleep(PAUSE_SECONDS)
        raise Stopped

    def call(self, address, method, path, body=None):
        headers = {
            "Authorization": f"Token {self.tokens[address]}",
            "Content-Type": "application/json",
            "Idempotency-Key": str(uuid.uuid4()),
        }

        def attempt():
            with contextlib.closing(http.client.HTTPConnection(HOST, self.site.port, timeout=120)) as connection:
                connection.request(method, f"/api/v1/matches/{path}", body and json.dumps(body), headers)
                answer = connection.getresponse()
                self.statuses.add(answer.status)
                return answer.status < 500 and (answer.status, json.loads(answer.read()))

        return self.insist(attempt)

    def post(self, mail):
        def attempt():
            with contextlib.closing(smtplib.SMTP(HOST, self.site.smtp_port, "localhost", timeout=120)) as smtp:
                try:
                    smtp.send_message(mail)
                except smtplib.SMTPResponseException as refusal:
                    assert refusal.smtp_code < 500, f"a reply was refused for good: {refusal}"
                    raise
            return True

        self.insist(attempt)


@dataclass
class Seat:
    crowd: Crowd
    match: str
    address: str
    way: str
    hurried: bool
    dice: random.Random
    patience: float = 2

    def play(self):
        """Until the result comes. Who plays by mail has nothing else to go on, so a lost mail stalls the match."""
        inbox, self.answered, self.sent = self.crowd.inboxes[self.match, self.address], set(), []
        while not self.crowd.stopping.is_set():
            try:
                mail = inbox.get(timeout=self.patience if self.hurried else LOOKS_EVERY_SECONDS)
            except queue.Empty:
                mail = None
            if mail and mail.kind == "result":
                return
            self.crowd.insist(lambda: len(self.crowd.moves) < self.crowd.most_moves)
            asks = mail and mail.kind in ("invitation", "turn") and mail.phase not in self.answered
            if self.way == "rest" and (asks or not mail):
                began = time.monotonic()
                self.look()
                self.patience = min(2 + 20 * (time.monotonic() - began), LOOKS_EVERY_SECONDS)  # to spare a slow machine
            elif asks:
                self.answered.add(mail.phase)
                self.answer(mail)

    def look(self):
        _, match = self.crowd.call(self.address, "GET", f"{self.match}/")
        if match["status"] == "inviting" and match["players"][match["you"]["seat"]]["status"] == "invited":
            self.crowd.call(self.address, "POST", f"{self.match}/join/", {})
        if not (match["phase"] and match["you"]["awaited"]):
            return
        phase = match["phase"]["id"]
        if phase in self.answered and match["status"] == "playing":
            return
        self.answered.add(phase)
        if self.hurried and len(self.answered) % 12 == 3 and match["status"] == "playing":
            return  # and lets the deadline pass
        status, answer = self.crowd.call(
            self.address, "POST", f"{self.match}/orders/", {"phase": phase, "text": "auto"}
        )
        assert status == 200 or self.hurried, answer
        if status == 200:
            self.note(phase, "api", "auto")

    def answer(self, mail):
        if mail.kind == "invitation":
            self.write(mail, "join")
            return
        self.write(mail, "auto")
        if self.dice.random() < 0.15:  # one that was written earlier comes later
            self.write(mail, "pass", age=30)
        if self.dice.random() < 0.25:
            again = self.dice.choice(self.sent[-4:])
            again["Received"] = "from a second relay"
            self.crowd.post(again)
            self.crowd.repeats.append(again["Message-ID"])

    def write(self, mail, text, age=0):
        reply = EmailMessage()
        reply["From"], reply["To"], reply["In-Reply-To"] = self.address, mail.reply_to, mail.message_id
        reply["Message-ID"] = email.utils.make_msgid(domain="example.org")
        reply["Date"] = email.utils.formatdate(time.time() - age)
        reply.set_content(text)
        self.crowd.post(reply)
        self.sent.append(reply)
        self.note(mail.phase if mail.kind == "turn" else None, "mail", text)

    def note(self, phase, channel, text):
        self.crowd.moves.append(Move(self.match, phase, self.address, channel, text, time.time()))
