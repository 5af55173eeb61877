"""One-click unsubscribe (RFC 8058). A mail program posts here with no cookie; a GET only asks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from games.actions import accounts
from notifications.web.keys import access_subscription


@csrf_exempt
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    player, seat = access_subscription(key)
    translation.activate(player.language)
    stopped = seat.muted if seat else not player.wants_mail
    if request.method == "POST":
        stopped = "undo" not in request.POST
        if seat:
            accounts.mute(seat, stopped)
        else:
            accounts.choose_channels(player, mail=not stopped, push=player.wants_push)
    return render(request, "notifications/unsubscribe.html", {"seat": seat, "stopped": stopped})
