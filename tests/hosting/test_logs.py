import json
import logging
import re

from django.urls import resolve
from sesame.utils import get_token

from games import links
from games.actions import players
from games.models.matches import new_seed
from merlouf_site.logs import JsonFormatter
from notifications.models import SentMail
from notifications.web.keys import unsubscribe_link


def logged(message, **fields):
    return JsonFormatter().format(logging.makeLogRecord({"msg": message, "levelname": "ERROR", "name": "x"} | fields))


def test_no_kind_of_key_reaches_the_log(party):
    ann, seat, mail = party.players["Ann"], party.seat("Ann"), SentMail()
    texts = [
        mail.reply_address,
        mail.message_id,
        players.issue_token(ann),
        get_token(ann),
        ann.calendar_key,
        new_seed(),
        links.join_link(party.match),
        links.turn_link(seat, party.phase),
        unsubscribe_link(ann, seat),
    ]
    for text in texts:
        key = max(re.findall(r"[\w-]+", text), key=len)
        line = logged(f"About {text}", reason=text, exc_info=(ValueError, ValueError(text), None))
        assert key[:10] not in line
        assert key[-10:] not in line


def test_passwords_and_refused_rows_are_hidden():
    line = logged("redis://:hunter2@cache failed\nDETAIL:  Failing row contains (gnomalin, kitchen).")

    assert json.loads(line)["message"] == "redis://[hidden]@cache failed\nDETAIL:  [hidden]"


def test_a_request_is_named_by_its_route(rf):
    request = rf.get("/unsubscribe/short/")
    request.resolver_match = resolve(request.path)

    line = logged("Internal Server Error: /unsubscribe/short/", request=request, status_code=500)

    assert json.loads(line)["message"] == "Internal Server Error: /unsubscribe/<str:key>/"


def test_what_an_operator_needs_stays_readable():
    message = "Match 0b0e8a52-63f1-4a38-9f0c-0d2f6c1f4e11: SMTPServerDisconnected in execute_from_command_line"
    message += " [SSL: CERTIFICATE_VERIFY_FAILED]"

    line = json.loads(logged(message, notice=7))

    assert (line["message"], line["notice"], line["level"]) == (message, 7, "error")
