# SPDX-License-Identifier: MIT
"""The exception for bad input."""


class LinnetError(ValueError):
    """Reads "file:line: cause". `file` and `line` are None where none is to blame."""

    def __init__(self, message: str, file: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.file = file or None
        self.line = line or None
