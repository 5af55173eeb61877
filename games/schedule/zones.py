"""A first guess of a time zone, from the offset in a mail's date."""

from datetime import datetime
from zoneinfo import ZoneInfo

# Where several share an offset, the first wins.
FRENCH_SPEAKING = ("Europe/Paris", "America/Montreal", "Indian/Reunion", "Pacific/Noumea", "Pacific/Tahiti")
POPULOUS = (
    *("Europe/London", "Europe/Paris", "Europe/Athens", "Europe/Moscow", "Asia/Tehran", "Asia/Dubai", "Asia/Kabul"),
    *("Asia/Karachi", "Asia/Kolkata", "Asia/Kathmandu", "Asia/Dhaka", "Asia/Yangon", "Asia/Bangkok", "Asia/Singapore"),
    *("Australia/Eucla", "Asia/Tokyo", "Australia/Adelaide", "Australia/Darwin", "Australia/Sydney"),
    *("Australia/Brisbane", "Australia/Lord_Howe", "Pacific/Noumea", "Pacific/Auckland", "Pacific/Fiji"),
    *("Pacific/Chatham", "Pacific/Tongatapu", "Pacific/Kiritimati", "America/New_York", "America/Chicago"),
    *("America/Los_Angeles", "America/Denver", "America/Sao_Paulo", "America/Halifax", "America/St_Johns"),
    *("America/Anchorage", "Pacific/Honolulu", "Pacific/Marquesas", "Pacific/Gambier", "Pacific/Pago_Pago"),
    *("America/Noronha", "Atlantic/Cape_Verde"),
)


def zone_for(written_at: datetime, language: str) -> str | None:
    """An offset of zero says nothing, as some providers date all their mail in UTC."""
    offset = written_at.utcoffset()
    if not offset:
        return None
    candidates = (*FRENCH_SPEAKING, *POPULOUS) if language == "fr" else POPULOUS
    return next((name for name in candidates if written_at.astimezone(ZoneInfo(name)).utcoffset() == offset), None)
