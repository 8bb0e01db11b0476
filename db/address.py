"""Database URLs, and the passwords in them. No SQLAlchemy here: log formatters call it for every line."""

import re
from urllib.parse import unquote

# Up to the last "@", because people forget to escape one in a password.
_PASSWORD = re.compile(r"://[^:/]*:(.*)@|password=([^&\s]+)", re.DOTALL)


def passwords(url: str) -> list[str]:
    """Each as it is written and as it is meant."""
    found = [match[1] or match[2] for match in _PASSWORD.finditer(url)]
    return [form for password in found if password for form in (password, unquote(password))]


def without_passwords(text: str, url: str) -> str:
    for password in passwords(url):
        text = text.replace(password, "***")
    return text
