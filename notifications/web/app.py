"""The site as an app to install: its manifest, its service worker, and turning push on and off."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.web.access import MemberRequest, members_only
from notifications.transports import push

NIGHT = "#241c47"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"web/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {"id": "/", "start_url": "/", "name": "Merlouf", "description": _("A heist at Merlin’s")}
    looks = {"display": "standalone", "background_color": NIGHT, "theme_color": NIGHT, "icons": icons}
    return JsonResponse(fields | looks, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker reaches only the pages below its own address."""
    return render(request, "notifications/worker.js", content_type="text/javascript")


@members_only
@require_http_methods(["GET", "POST"])
def subscription(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        push.subscribe(request.user, *(request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")))
    endpoints = list(request.user.push_subscriptions.values_list("endpoint", flat=True))
    return JsonResponse({"key": push.public_key(), "endpoints": endpoints})


@members_only
@require_POST
def forget(request: MemberRequest) -> HttpResponse:
    """One device or, if none is named, all."""
    devices = request.user.push_subscriptions.all()
    if "endpoint" in request.POST:
        devices.filter(endpoint=request.POST["endpoint"].replace("\0", "")).delete()
        return HttpResponse(status=204)
    devices.delete()
    messages.success(request, _("Push is off on all your devices."))
    return redirect("web:settings")
