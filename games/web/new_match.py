"""Three ways to a table: making a match, joining one by its link, and trying the game against bots."""

import re
import secrets
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games import prose, queries
from games.actions import matches
from games.actions.sign_in import welcome_guest
from games.engine.pieces import MAX_PLAYERS, Variant
from games.errors import NotFound, Refusal
from games.models import Match, Player, Seat
from games.models.matches import DEFAULT_PHASE_SECONDS
from games.schedule import likely_length
from games.web.access import MemberRequest, member_of, members_only
from games.web.forms import Form, form_page, posted
from games.web.sign_in import AddressForm

PACES = [timedelta(minutes=10), *(timedelta(hours=hours) for hours in (1, 12, 24, 48, 72))]
PRACTICE_BOTS = 2
VARIANT_HINTS = {
    Variant.TRAPS: _("Find trap cards in the attic, and plot together against Merlin."),
    Variant.NO_TIME: _("The whole night runs on one clock, and nobody stands in for the late."),
}


def seat_count(label: Any, help_text: Any) -> forms.Field:
    choices = [(count, str(count)) for count in range(MAX_PLAYERS)]
    return forms.TypedChoiceField(
        label=label, help_text=help_text, choices=choices, coerce=int, initial=0, widget=forms.RadioSelect
    )


class MatchForm(Form):
    invite = forms.CharField(
        label=_("Friends to invite by mail"),
        help_text=_("One address a line, or with commas between. They need no account."),
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "inputmode": "email", "spellcheck": "false"}),
    )
    open_seats = seat_count(_("Seats for a link to share"), _("You get the link on the next page."))
    bots = seat_count(_("Bots"), _("Only two of you? Add a bot or two: a crowded house makes for better battles."))
    phase_seconds = forms.TypedChoiceField(coerce=int, initial=DEFAULT_PHASE_SECONDS)
    skip_weekends = forms.BooleanField(label=_("Stop the clock at weekends"), required=False)
    variants = forms.MultipleChoiceField(
        choices=[(variant.value, variant.value) for variant in Variant], required=False
    )
    name = forms.CharField(
        label=_("Name of the match"),
        help_text=_("Optional. It is the subject of every mail."),
        max_length=matches.LONGEST_NAME,
        required=False,
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.paces = [pace for pace in PACES if pace.total_seconds() >= settings.MERLOUF_MIN_PHASE_SECONDS]
        self.paces = self.paces or [timedelta(seconds=settings.MERLOUF_MIN_PHASE_SECONDS)]
        field = self.fields["phase_seconds"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(int(pace.total_seconds()), prose.describe_length(pace)) for pace in self.paces]
        field.initial = max(DEFAULT_PHASE_SECONDS, int(self.paces[0].total_seconds()))

    def clean_invite(self) -> list[str]:
        """Also takes what a mail program copies: `"Lee, Ann" <ann@example.org>; bob@example.org`."""
        addresses: list[str] = []
        for part in re.split(r"(?<=>)|[;\n]", re.sub(r'"[^"\n]*"', "", self.cleaned_data["invite"])):
            words = re.sub(r"[,<>]", " ", part).split()
            addresses += [word for word in words[:-1] if "@" in word or "<" not in part] + words[-1:]
        if len(addresses) > 2 * MAX_PLAYERS:
            raise forms.ValidationError(_("A match seats %(most)d at the most.") % {"most": MAX_PLAYERS})
        return addresses


@members_only
def new_match(request: MemberRequest) -> HttpResponse:
    form = MatchForm(posted(request))
    if form.submit(lambda **options: matches.create_match(request.user, **options)):
        return _to_newest_match(request.user)
    paces = [(str(int(pace.total_seconds())), prose.describe_length(pace), _likely_length(pace)) for pace in form.paces]
    variants = [(variant.value, prose.variant_name(variant), hint) for variant, hint in VARIANT_HINTS.items()]
    return form_page(request, "web/new_match.html", form, paces=paces, variants=variants)


def _likely_length(pace: timedelta) -> str:
    likely, unhurried = likely_length(pace, people=4)
    unit = next((unit for unit in (timedelta(days=1), timedelta(hours=1)) if likely >= 2 * unit), timedelta(minutes=1))
    least, most = round(likely / unit), round(unhurried / unit)
    length = prose.describe_length(most * unit)
    if least < most:
        return _("a match of %(least)d to %(length)s") % {"least": least, "length": length}
    return _("a match of up to %(length)s") % {"length": length}


def _to_newest_match(host: Player) -> HttpResponse:
    """A form that comes a second time makes nothing, and leads where the first did."""
    seat = queries.seats_of(host).filter(match__host=host).first()
    return redirect("table:match", seat.match_id) if seat else redirect("web:home")


class PracticeForm(Form):
    time_zone = forms.CharField(required=False)


@require_POST
def try_now(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(request.POST)
    if not form.is_valid():
        raise Refusal(str(_("We could not make sense of this request, so nothing was changed.")))
    if isinstance(request.user, Player):
        player = request.user
    else:
        secret = form.cleaned_data["nonce"] + request.META["CSRF_COOKIE"] if "CSRF_COOKIE" in request.META else ""
        player = welcome_guest(secret or secrets.token_hex(), form.cleaned_data["time_zone"])
        login(request, player)
    name, pace = str(_("A practice heist")), max(DEFAULT_PHASE_SECONDS, settings.MERLOUF_MIN_PHASE_SECONDS)
    form.submit(lambda time_zone: matches.create_match(player, name=name, bots=PRACTICE_BOTS, phase_seconds=pace))
    return _to_newest_match(player)


def join(request: HttpRequest, key: str) -> HttpResponse:
    match = Match.objects.filter(join_key=key).exclude(status=Match.Status.CANCELLED).first()
    if not match:
        raise NotFound(str(_("This link does not work, or no longer does.")))
    member = member_of(request)
    if member and request.method == "POST":
        matches.join_by_link(member, key)
    elif request.method == "POST":
        return redirect_to_login(request.path)
    seats = list(match.seats.all())
    own = next((seat for seat in seats if member and seat.player_id == member.pk), None)
    if own and own.status == Seat.Status.JOINED:
        return redirect("table:match", match.pk)
    context = {
        "match": match,
        "member": member,
        "has_room": match.status == Match.Status.INVITING and bool(match.open_seats or own),
        "joined": [seat for seat in seats if seat.status == Seat.Status.JOINED],
        "pace": prose.describe_length(match.phase_length),
        "variants": [prose.variant_name(Variant(variant)) for variant in match.variants],
        "form": AddressForm(),
    }
    return render(request, "web/join.html", context)
