"""Celery's broker where there is no Redis: a folder, with one file a message."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        # Kombu creates the file and then fills it, and a reader that comes in between loses the message.
        partial = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.tmp")
        partial.write_text(dumps(payload), encoding="utf-8")
        partial.replace(partial.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel
