"""Notices, put into words in the active language.

A letter is first a list of `blocks`, which `plain` and `styled` then set as its two parts, so that both say the same.
"""

from notifications.compose.letters import Letter, compose
from notifications.compose.summaries import Summary, summarise

__all__ = ["Letter", "Summary", "compose", "summarise"]
