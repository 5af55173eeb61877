from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from games.actions import accounts, sign_in
from games.errors import Refusal


class Command(BaseCommand):
    help = "Replaces a player's address, and mails a sign-in link to the new one. Their matches go with them."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", help="the address that no longer works")
        parser.add_argument("new", help="whoever reads this one gets the account")

    def handle(self, *args: Any, old: str, new: str, **options: Any) -> None:
        try:
            with transaction.atomic():
                player = accounts.replace_address(old, new)
                sign_in.mail_link(player.email)
        except Refusal as refusal:
            raise CommandError(refusal.reason) from None
        self.stdout.write(f"Mail for {player.name} now goes to {player.email}, starting with a sign-in link.")
