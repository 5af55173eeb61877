"""What a player has been told, whichever channels they have chosen."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games import prose
from games.actions import accounts
from games.web.access import MemberRequest, members_only
from games.web.context import inbox_of, unread_of
from notifications.compose import summarise

PAGE = 30


@members_only
@require_safe
def inbox(request: MemberRequest) -> HttpResponse:
    notices = inbox_of(request.user).select_related("match__host", "phase", "seat").defer("phase__state_json")
    page = Paginator(notices.prefetch_related("match__seats"), PAGE).get_page(request.GET.get("page"))
    unread, zone = set(unread_of(request.user).values_list("pk", flat=True)), timezone.get_current_timezone()
    entries = [(summarise(notice), prose.when(notice.created_at, zone), notice.pk in unread) for notice in page]
    return render(
        request, "notifications/inbox.html", {"page": page, "entries": entries, "newest": max(unread, default=0)}
    )


@members_only
@require_POST
def mark_read(request: MemberRequest, until: int) -> HttpResponse:
    accounts.read_inbox(request.user, until)
    return redirect("notifications:inbox")
