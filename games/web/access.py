"""Pages for those who have signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from games.models import Player


class MemberRequest(HttpRequest):
    user: Player


def member_of(request: HttpRequest) -> Player | None:
    """A guest is no member: with no address of their own, they may not have anyone written to."""
    return request.user if isinstance(request.user, Player) and not request.user.is_guest else None


def members_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not member_of(request):
            return redirect_to_login(request.get_full_path())
        return view(cast(MemberRequest, request), **arguments)

    return guarded
