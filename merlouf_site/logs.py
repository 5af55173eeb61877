"""One JSON object a line, with every key, token and password blanked out."""

import json
import logging
import re
from datetime import UTC, datetime

from django.http import HttpRequest

BLANK = "[hidden]"
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "request", "data"}
SECRETS = re.compile(
    r"""
      (?<=://) [^/\s]+ (?=@)                          # the user and password of a URL
    | (?<=\+) [\w.=-]+ (?=@|%40)                      # a reply address's token
    | (?<=DETAIL:\ \ ) .+                             # PostgreSQL quotes the row that it refuses
    | (?<![\w-]) (?! [0-9a-f]{8} (-[0-9a-f]{4}){3} -[0-9a-f]{12} (?![\w-]) )   # ids are public
      (?! ( [a-z]* (_+[a-z]+)+ | [A-Z]+ (_[A-Z]+)+ | ([A-Z]{1,5}[a-z]{2,})+ ) (?![\w-]) )  # and so are names in code
      [\w-]{20,}                                      # anything else that is long enough to be a key
    """,
    re.VERBOSE | re.ASCII,
)


def scrub(text: str) -> str:
    return SECRETS.sub(BLANK, text)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {name: value for name, value in vars(record).items() if name not in STANDARD_FIELDS}
        message = record.getMessage()
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            # A path may hold a key, so its route stands in for it.
            route = f"/{request.resolver_match.route}" if request.resolver_match else BLANK
            message = message.replace(request.path, route)
        fields = {"message": message} | fields
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        safe = {name: value if isinstance(value, int | float) else scrub(str(value)) for name, value in fields.items()}
        return json.dumps(line | safe, ensure_ascii=False)
