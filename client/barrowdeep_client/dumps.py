"""A character dump, saved as a text file."""

import textwrap
import time
from pathlib import Path

from barrowdeep_client import home
from barrowdeep_protocol.replies import Page
from barrowdeep_protocol.text import printable

WIDTH = 78
LONGEST_NAME = 32


def save_dump(character: str, page: Page) -> Path:
    # The server chose the name. The date after it also keeps it from being a Windows device's.
    name = "".join(c for c in character if c.isalnum())[:LONGEST_NAME] or "character"
    path = home.data_directory() / "dumps" / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}.txt"
    lines = [page.title]
    for section in page.sections:
        lines += ["", f"[{section.heading}]"] if section.heading else [""]
        indent = min(WIDTH, max((len(label) for label, _ in section.rows), default=0))
        lines += [f"{label:{indent}}  {value}" for label, value in section.rows]
        lines += [line for paragraph in section.text for line in textwrap.wrap(paragraph, WIDTH)]
    home.write_privately(path, "".join(f"{printable(line)}\n" for line in lines).encode())
    return path
