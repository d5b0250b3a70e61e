import pytest

from core.storage import ledger
from core.storage.files import digest, write_stamped
from core.storage.ledger import LEDGER, replace_files


def everything(_name):
    return True


def test_only_changed_files_are_written(tmp_path):
    replace_files(tmp_path, {"a.md": b"a", "deep/b.md": b"b"})
    untouched = (tmp_path / "a.md").stat().st_ino
    assert replace_files(tmp_path, {"a.md": b"a", "deep/b.md": b"new"}) == []
    assert (tmp_path / "a.md").stat().st_ino == untouched
    assert (tmp_path / "deep/b.md").read_bytes() == b"new"


def test_the_users_files_are_never_overwritten_or_deleted(tmp_path):
    replace_files(tmp_path, {"edited.md": b"1", "edited-stale.md": b"1", "old/stale.md": b"1"})
    for name in ("edited.md", "edited-stale.md", "theirs.md"):
        (tmp_path / name).write_bytes(b"mine")
    for _ in range(2):
        kept = replace_files(tmp_path, {"edited.md": b"2", "theirs.md": b"2"}, everything)
        assert kept == ["edited-stale.md", "edited.md", "theirs.md"]
        assert {(tmp_path / name).read_bytes() for name in kept} == {b"mine"}
    assert not (tmp_path / "old").exists()


def test_a_write_cut_short_is_not_taken_for_the_users_change(tmp_path, monkeypatch):
    replace_files(tmp_path, {"a.md": b"1", "b.md": b"1"})
    write = ledger.write_whole

    def stop_at_b(path, data):
        if path.name == "b.md":
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ledger, "write_whole", stop_at_b)
        replace_files(tmp_path, {"a.md": b"2", "b.md": b"2"})
    assert replace_files(tmp_path, {"a.md": b"3", "b.md": b"3"}) == []
    assert (tmp_path / "a.md").read_bytes() == (tmp_path / "b.md").read_bytes() == b"3"


def test_a_ledger_cannot_claim_files_outside_its_folder(tmp_path):
    (tmp_path / "outside.md").write_bytes(b"x")
    write_stamped(tmp_path / "packet" / LEDGER, {"../outside.md": [digest(b"x")]})
    replace_files(tmp_path / "packet", {"a.md": b"a"}, everything)
    assert (tmp_path / "outside.md").exists()
