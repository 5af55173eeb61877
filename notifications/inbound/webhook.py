"""Mail that a provider posts to us, through Anymail."""

from email.policy import SMTPUTF8
from typing import Any

from anymail.exceptions import AnymailWebhookValidationFailure
from anymail.signals import AnymailInboundEvent
from anymail.urls import urlpatterns as anymail_urls
from anymail.utils import get_request_basic_auth
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from notifications.inbound.intake import receive

PROVIDERS = {
    url.name.removesuffix("_inbound_webhook"): url.callback.view_class
    for url in anymail_urls
    if url.name.endswith("_inbound_webhook")
}


@csrf_exempt
@require_http_methods(["POST", "HEAD"])
def inbound(request: HttpRequest, provider: str) -> HttpResponse:
    """A failure answers 500, on which providers post again."""
    if provider not in PROVIDERS:
        raise Http404
    # Anymail itself would only warn, and take mail from anyone.
    if not (secret := getattr(settings, "ANYMAIL", {}).get("WEBHOOK_SECRET")):
        return _refusal("This webhook is closed until ANYMAIL_WEBHOOK_SECRET is set.")
    if not constant_time_compare(get_request_basic_auth(request) or "", secret):
        return _refusal("The user and password in the webhook's address are not ANYMAIL_WEBHOOK_SECRET.")
    if request.method == "HEAD":
        return HttpResponse()
    view = PROVIDERS[provider]()
    view.setup(request)
    try:
        view.run_validators(request)
    except AnymailWebhookValidationFailure as failure:
        return _refusal(str(failure))
    try:
        events = view.parse_events(request)
    except (ValueError, KeyError) as error:
        return _refusal(f"This is not what {view.esp_name} posts for a mail: {error!r}", 400)
    for event in events:
        _store(event)
    return HttpResponse()


def _refusal(reason: str, status: int = 401) -> HttpResponse:
    """Never 403, on which Postmark stops trying: a mistyped secret would lose mail."""
    challenge = {"WWW-Authenticate": 'Basic realm="mail in"'} if status == 401 else {}
    return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8", headers=challenge)


def _store(event: AnymailInboundEvent) -> None:
    if (message := event.message) is not None:
        recipients = [message.envelope_recipient] if message.envelope_recipient else []
        # Providers give an empty sender both for the null one and when they do not know.
        receive(_bytes_of(message), recipients, envelope_sender=message.envelope_sender or None)


def _bytes_of(message: Any) -> bytes:
    """Anymail has parsed the message from bytes or from text, and only the second can hold other letters than ASCII."""
    for part in message.walk():
        if part.is_multipart() and not part.get_boundary() and part.get_content_maintype() == "multipart":
            # A random one would make a second delivery look like another message.
            part.set_boundary(f"=_part_{sum(1 for _ in part.walk())}_=")
    policy = SMTPUTF8.clone(refold_source="none", max_line_length=None)
    try:
        raw: bytes = message.as_bytes(policy=policy)
    except UnicodeEncodeError:
        raw = message.as_string(policy=policy).encode("utf-8", "replace")
    return raw
