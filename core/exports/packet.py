"""A packet for someone else: made afresh from the corrected meeting, never copied."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PureWindowsPath

from msgspec.structs import replace

from core.exports.destination import read_tree
from core.meeting import Meeting
from core.notes.store import write_notes
from core.packet.publish import publish
from core.storage.files import write_whole
from core.storage.folder import PacketFolder
from core.storage.temporary import temporary_folder

_LOCAL_PATH = re.compile(r"(?<![\w:/])~?/[^\s/]|\b[A-Za-z]:[\\/]|\\\\\w")


def packet_files(meeting: Meeting, notes: str, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    with temporary_folder() as scratch:
        copy = PacketFolder(scratch)
        copy.write_original(_cleaned(meeting))
        for name, jpeg in pictures.items():
            write_whole(copy.state / name, jpeg)
        if notes:
            write_notes(copy, notes)
        publish(copy)
        return read_tree(copy.path)


def _cleaned(meeting: Meeting) -> Meeting:
    """Without this machine's paths, or any place where wording from before an edit may linger."""
    record, transcript, findings = meeting.record, meeting.transcript, meeting.findings
    return Meeting(
        replace(
            record,
            recording=None,
            domain_source=None,
            domain=_name(record.domain),
            models={role: _name(model) for role, model in record.models.items()},
            remarks=_pathless(record.remarks),
        ),
        replace(
            transcript,
            segments=tuple(replace(line, raw_text=None) for line in transcript.segments),
            file_name=_name(transcript.file_name),
            title=None,
            date=None,
            notices=tuple(
                replace(notice, raw_value=None)
                for notice in transcript.notices
                if not _LOCAL_PATH.search(notice.message)
            ),
            name_suggestions=(),
        ),
        replace(findings, caveats=_pathless(findings.caveats)),
        meeting.slides,
    )


def _name(path: str) -> str:
    return PureWindowsPath(path).name  # this form of path knows both kinds of slash


def _pathless(remarks: Iterable[str]) -> tuple[str, ...]:
    return tuple(remark for remark in remarks if not _LOCAL_PATH.search(remark))
