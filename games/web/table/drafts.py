"""What a page carries from one tap to the next."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engine.pieces import PhaseKind
from games.engine.views import SeatView
from games.errors import Refusal
from games.web.table import deals
from games.web.table.deals import Deal
from games.web.table.plans import Plan, Planner, stored_plan


@dataclass(frozen=True)
class Draft:
    planner: Planner | None = None  # at night
    deal: Deal | None = None

    @property
    def fields(self) -> dict[str, str]:
        """Nothing while the page shows only what is stored, so that an order sent by mail can take its place."""
        if self.planner and self.planner.plan != stored_plan(self.planner.view):
            return {"plan": msgspec.json.encode(self.planner.plan).decode()}
        return {"deal": msgspec.json.encode(self.deal).decode()} if self.deal else {}


def decode(text: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError):
        raise damaged() from None


def damaged() -> Refusal:
    return Refusal(_("This form came back damaged, so nothing was sent. Please fill it in again."))


def blank(view: SeatView | None) -> Draft:
    return Draft(Planner(view, stored_plan(view))) if view and view.table.kind is PhaseKind.NIGHT else Draft()


def read(view: SeatView | None, posted: QueryDict, stale: bool) -> Draft:
    """From a page of an earlier phase, only the plans for the rest of the same night are kept."""
    draft, tap = blank(view), "" if stale else posted.get("tap", "")
    if draft.planner and view:
        planner = draft.planner
        if "plan" in posted and (plan := decode(posted.get("plan", ""), Plan)).round == view.table.round:
            entered = Planner(view, plan)
            planner = planner if stale and not entered.plan.orders else entered
        return Draft(planner.tapped(tap))
    if not view or stale:
        return draft
    deal = deals.still_possible(view, decode(posted.get("deal", ""), Deal)) if "deal" in posted else None
    return Draft(deal=deals.tapped(view, deal, tap))
