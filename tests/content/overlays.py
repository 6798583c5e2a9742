"""Loading content with one file of a host's own."""

import pytest

from barrowdeep.content.loading import ContentError, load_content


def load(directory, text):
    (directory / "mine.toml").write_text(text, encoding="utf-8")
    return load_content(directory)


def problems(directory, text):
    with pytest.raises(ContentError) as refusal:
        load(directory, text)
    return refusal.value.problems
