from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from games.actions.players import player_at
from games.errors import Refusal


class Command(BaseCommand):
    help = "Lets a player into the admin, and creates the player if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--remove", action="store_true", help="shut the player out again")

    def handle(self, *args: Any, email: str, remove: bool, **options: Any) -> None:
        try:
            player = player_at(email)
        except Refusal as refusal:
            raise CommandError(refusal.reason) from refusal
        player.is_staff = not remove
        player.save(update_fields=["is_staff"])
        admin = f"{settings.MERLOUF_URL}{reverse('admin:index')}"
        self.stdout.write(f"{player.email} {'cannot' if remove else 'can sign in and'} open {admin}")
