"""The group's Discord or Slack channel. It gets bulletins, which hold public news alone, and nothing else."""

import html
import json
import re
from urllib.parse import urlsplit

from games import outside
from games.actions.chat import drop_chat_webhook
from games.models import Notice
from notifications.compose import Summary
from notifications.transports import TryLater

LONGEST_MESSAGE = 2000  # Discord's limit
DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/[^/]+/[^/]+/?")
MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]")
NO_EMBEDS = 1 << 2
GONE = (401, 403, 404, 410)


def reaches(notice: Notice) -> bool:
    return bool(notice.kind == Notice.Kind.BULLETIN and notice.match and notice.match.chat_webhook)


def send(notice: Notice, summary: Summary) -> None:
    match = notice.match
    if not (match and (url := match.chat_webhook)):
        return
    message = for_discord(summary) if DISCORD_PATH.fullmatch(urlsplit(url).path) else for_slack(summary)
    try:
        status = outside.post(url, json.dumps(message).encode(), {"Content-Type": "application/json"})
    except outside.PrivateAddress:
        status = GONE[0]
    except OSError as error:
        raise TryLater(str(error)) from None
    if status in GONE:
        drop_chat_webhook(match, url)
    elif status >= 300:
        raise TryLater(f"the chat channel answered {status}")


def for_discord(summary: Summary) -> dict[str, object]:
    title, news = (MARKDOWN.sub(r"\\\g<0>", _without_mentions(text)) for text in (summary.title, summary.line))
    content = _fitted(f"**{title}**", news, summary.link)
    return {"username": "Merlouf", "content": content, "allowed_mentions": {"parse": []}, "flags": NO_EMBEDS}


def for_slack(summary: Summary) -> dict[str, object]:
    """Mattermost and others take the same form."""
    title, news = (html.escape(_without_mentions(text), quote=False) for text in (summary.title, summary.line))
    return {"text": _fitted(title, news, summary.link), "mrkdwn": False, "unfurl_links": False}


def _without_mentions(text: str) -> str:
    """Some servers find a mention even in plain text, and cannot be told not to."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def _fitted(title: str, news: str, link: str) -> str:
    """Too long a story loses its beginning, since its end holds the scores and what comes next."""
    room = LONGEST_MESSAGE - len(f"{title}\n…\n\n{link}".encode("utf-16-le")) // 2
    if len(news) > room:
        news = "…\n" + news[-room:].split("\n", 1)[-1]
    return f"{title}\n{news}\n{link}"
