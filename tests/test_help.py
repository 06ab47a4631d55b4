import re

import pytest

from tacbench.cli.app import start
from tacbench.cli.help_sections import OPTIONS


@pytest.fixture
def sections(capsys, monkeypatch):
    """Gives the commands or flags under each heading of a help page."""
    monkeypatch.setattr("tacbench.cli.app._show_log", lambda: None)

    def read(*command):
        with pytest.raises(SystemExit):
            start([*command, "--help"])
        _, *parts = re.split(r"^(\w.*):\n", capsys.readouterr().out, flags=re.MULTILINE)
        names = [re.findall(r"^  (?:-\w, )?([\w-]+)", part, re.MULTILINE) for part in parts[1::2]]
        return dict(zip(parts[::2], names, strict=True))

    return read


def test_tacs_commands_come_after_the_everyday_ones(sections):
    found = sections()
    assert list(found) == ["Options", "Commands", "Commands for TAC and news"]
    assert "check" in found["Commands"]
    assert "rouge155" in found["Commands for TAC and news"]


def test_each_option_that_has_a_section_exists_and_is_shown_there(sections):
    found = sections("leaderboard")
    assert {title: set(found[title]) for title in OPTIONS} == {title: set(flags) for title, flags in OPTIONS.items()}
    assert {"--run", "--html", "--metric"} <= set(found["Options"])


def test_a_command_has_no_empty_section(sections):
    assert list(sections("pyramid")) == ["Arguments", "Options"]
