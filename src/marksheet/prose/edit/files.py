"""A file that is being edited: read once, and written back only if no one else changed it."""

import os
from pathlib import Path
from typing import NamedTuple

from marksheet.core.decoding import read_file
from marksheet.core.errors import MarksheetError
from marksheet.core.files import write_atomically
from marksheet.text.formats import Format


class Original(NamedTuple):
    name: str
    data: bytes
    format: Format

    def encoded(self, text: str) -> bytes:
        """The text in this file's encoding, with its byte-order mark."""
        try:
            return self.format.save(self.data, text) if self.format.save else self.data
        except MarksheetError as error:
            raise error.at(self.name) from None


def write_back(original: Original, content: bytes) -> None:
    target = Path(os.path.realpath(original.name))
    try:
        if not target.is_file():
            raise MarksheetError("is not a plain file; leave out --write and redirect the output")
        if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):
            raise MarksheetError("is read-only, so nothing was written; change its permissions")
        if read_file(target) != original.data:
            raise MarksheetError(
                "changed since it was read, so nothing was written; run edit again"
            )
        write_atomically(target, content)
    except OSError as error:
        reason = f"cannot be written ({error.strerror}), so it is unchanged"
        raise MarksheetError(reason, original.name) from None
    except MarksheetError as error:
        raise error.at(original.name) from None
