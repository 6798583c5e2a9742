"""A slip in a command line loses nothing, and ends in no traceback."""

import subprocess

from barrowdeep.cli.listening import OWN_CERTIFICATE
from tests.admin.commands import clean_environment, newcomer, program

WRITERS = ("artifact export", "backup")


def test_nothing_is_written_over_a_file_of_the_world(admin, tmp_path):
    name, data = newcomer(admin), admin.data
    admin.overlay("")
    (data / "server.toml").write_text('tls_certificate = "a.crt"\ntls_key = "../a.key"')
    (other := tmp_path / "other.toml").write_text("")
    (tmp_path / "soft").symlink_to(data / "world.db")
    (tmp_path / "hard").hardlink_to(data / "world.db")
    for command in WRITERS:
        for file in (
            *("world.db", "world.db-wal", "world.db-shm", "world.db.lock", "../soft", "../hard"),
            *("server.toml", "server.log", "admin.sock", "content/mine.toml"),
            *(OWN_CERTIFICATE, "a.crt", "../a.key"),
        ):
            assert "choose another name" in admin.refusal(f"{command} {data / file} --yes")
        assert "settings" in admin.refusal(f"--config {other} {command} {other} --yes")
        assert "not a plain file" in admin.refusal(f"{command} {tmp_path} --yes")
        assert admin.json(f"{command} {data}/copy --yes")["file"] == f"{data}/copy"
    assert admin.json(f"character show {name}")["name"] == name


def test_a_closed_standard_input_is_no_terminal_and_no_text(live):
    name = newcomer(live)
    for line, wording in {
        f"character delete {name}": "use --yes",
        f"account password {name}": "use --password-stdin",
        f"account password {name} --password-stdin": "closed",
        "motd set -": "closed",
    }.items():
        assert wording in live.refusal(line, stdin=None)
    assert "pool" in live.text("artifact release sting", stdin=None)


def test_closed_outputs_are_put_up_with(live):
    command = [program("barrowdeep-admin"), "--data", live.data, "artifact", "export"]
    closing = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh"]
    assert subprocess.run([*closing, *command], env=clean_environment()).returncode == 0
