"""Where settings come from, and what a mistake in one says."""

import os
import re
import tomllib
from importlib import resources

import pytest

from barrowdeep.cli.settings import Settings, SettingsError, load_settings

SHIPPED = (resources.files("barrowdeep_config") / "server.toml").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("BARROWDEEP_")]:
        monkeypatch.delenv(name)


def load(data, text, **options):
    (data / "server.toml").write_text(text, encoding="utf-8")
    return load_settings(data, **options)


def mistake(data, text="", **options):
    with pytest.raises(SettingsError) as refusal:
        load(data, text, **options)
    return str(refusal.value)


def test_the_shipped_file_shows_every_setting_at_its_default(tmp_path):
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", SHIPPED)
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    assert tomllib.loads(SHIPPED) == {}
    assert tomllib.loads(uncommented) == defaults == load(tmp_path, uncommented).model_dump()


def test_an_option_beats_a_variable_which_beats_the_file(tmp_path, monkeypatch):
    assert load(tmp_path, "port = 1", port=None).port == 1
    monkeypatch.setenv("BARROWDEEP_PORT", "2")
    assert load(tmp_path, "port = 1", port=None).port == 2
    assert load(tmp_path, "port = 1", port=0).port == 0
    monkeypatch.setenv("BARROWDEEP_PORT", "")
    assert load(tmp_path, "port = 1").port == 1


def test_variables_of_other_commands_are_let_be(tmp_path, monkeypatch):
    monkeypatch.setenv("BARROWDEEP_PASSWORD", "secret")
    monkeypatch.setenv("BARROWDEEP_BEHIND_PROXY", "yes")
    assert load_settings(tmp_path).behind_proxy is True


def test_case_and_stray_spaces_do_not_matter(tmp_path):
    settings = load(tmp_path, '\ufeffLog_Level = "DEBUG"\r\nhost = " ::1 "\r\n')
    assert (settings.log_level, settings.host) == ("debug", "::1")


def test_relative_paths_start_from_the_data_directory(tmp_path):
    settings = load(tmp_path, 'database = "sqlite:///a/b.db"')
    assert settings.database_address == tmp_path / "a/b.db"
    elsewhere = tmp_path.parent / "b.db"
    assert load(tmp_path, "", database=f"sqlite:///{elsewhere}").database_address == elsewhere


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("prot = 1", "prot: no such setting; did you mean port?"),
        ("[server]\nport = 1", "server: no such setting; this file has no [sections]"),
        ("port = 1\nPORT = 2", "PORT: is set twice"),
        ("port = 70000", "port: Input should be less than"),
        ("port = true", "port: cannot be true or false"),
        ('artifact_return = "soon"', "artifact_return: Input should be 'absence'"),
        ("artifact_days = 1e300", "artifact_days: "),
        ('database = "mysql://x"', "database: expected sqlite"),
        ('content = "~nobody_at_all/x"', "content: there is no directory"),
        ('content = ""', "content: "),
        ('content = "a\\u0000"', "content: has a control character"),
        ('tls_key = "key.pem"', "tls_key: needs tls_certificate"),
        ("\nhost = localhost\n", "Invalid value (at line 2"),
    ],
)
def test_a_mistake_names_the_file_and_the_setting(tmp_path, text, wording):
    assert mistake(tmp_path, text).startswith(f"{tmp_path / 'server.toml'}: {wording}")


def test_a_mistake_names_the_variable_or_the_option(tmp_path, monkeypatch):
    monkeypatch.setenv("BARROWDEEP_PORT", "many")
    assert mistake(tmp_path, "port = 1").startswith("BARROWDEEP_PORT: ")
    assert mistake(tmp_path, port=-1).startswith("--port: ")


def test_a_settings_file_that_was_asked_for_must_exist(tmp_path):
    absent = tmp_path / "absent.toml"
    assert mistake(tmp_path, config=absent) == f"{absent}: No such file or directory"
