"""The main job: from a source to a checked packet, reusing each stage that is already done."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from core.consent import consent_needed
from core.control import Control
from core.domains.catalogue import anchored, load_domain
from core.engines import Engines, ModelPlan
from core.extraction.extract import EXTRACTION_VERSION, extract
from core.extraction.words import is_english
from core.findings import Findings
from core.jobs.job import Job, Outcome
from core.jobs.pace import Work, timed, workload
from core.jobs.workplace import move_in, packet_place, working_on
from core.meeting import Meeting, Record, now
from core.notes.store import add_notes
from core.options import ModelOptions
from core.packet.publish import publish
from core.slides import Slide
from core.sources.contents import slide_span
from core.sources.identity import fingerprint, packet_id, title_from
from core.sources.preview import Preview, preview
from core.storage.files import Damaged, digest, write_whole
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from core.transcript import Transcript

T = TypeVar("T")
LISTENING = ("speech", "speakers")  # the models that make a transcript


def process(
    job: Job,
    engines: Engines,
    control: Control,
    *,
    allow_download: bool = False,
) -> Outcome:
    seen = preview(job, engines.shelf)
    source = Path(job.source.path)
    if seen.plan.downloads and not allow_download:
        raise consent_needed(seen.plan.downloads)
    content = fingerprint(source)
    identifier = packet_id(source.name, content, job.options.speech)
    packet = packet_place(Path(job.output_dir), identifier)
    with working_on(packet, control) as folder:
        plan = fetch_models(seen, engines, control)
        work = workload(seen.contents, job, plan)
        checkpoints = folder.state / "listening"
        transcript = seen.contents.transcript or _stage(
            folder,
            "heard",
            Transcript,
            (content, job.options.speech, plan.speech, plan.speakers, _reference(job)),
            lambda: listen(job, plan, engines, checkpoints, work["read"], control),
        )
        if not seen.contents.transcript:  # only now is what they hold safe on disk
            shutil.rmtree(checkpoints, ignore_errors=True)
        slides: tuple[Slide, ...] = ()
        if span := slide_span(seen.contents, job.options):
            slides = _stage(
                folder,
                "shown",
                tuple[Slide, ...],
                (content, span),
                lambda: _slides(source, span, folder, work["frames"], control),
            )
        findings = _findings(
            folder, transcript, job.options.domain, plan, engines, control, work["extract"]
        )
        add_notes(folder, job.notes)
        record = _record(identifier, seen, plan, transcript)
        meeting = Meeting(record, transcript, findings, slides)
        with timed(work["write"], control):
            return _deliver(meeting, folder, packet, control)


def extract_again(
    packet: PacketFolder,
    models: ModelOptions,
    domain: str | None,
    engines: Engines,
    control: Control,
    *,
    allow_download: bool = False,
) -> Outcome:
    """Finds the items afresh in a packet's own transcript, so its source is not needed."""
    packet.require("record", Record)  # before any download
    plan = engines.shelf.plan(models, speech=False)
    if plan.downloads:
        if not allow_download:
            raise consent_needed(plan.downloads)
        plan = engines.shelf.fetch(models, control, speech=False)
    with working_on(packet, control):
        # Read only now: a job that had the packet before us may have listened again.
        record = packet.require("record", Record)
        transcript = packet.require("transcript", Transcript)
        domain = domain or record.domain_again
        findings = _findings(packet, transcript, domain, plan, engines, control, None, again=True)
        listened = {role: name for role, name in record.models.items() if role in LISTENING}
        record = replace(
            record,
            generated_at=now(),
            profile=plan.profile,
            domain=load_domain(domain).name,
            domain_source=anchored(domain),
            models=listened | _model_names(plan, transcript),
            remarks=plan.remarks,
        )
        meeting = Meeting(
            record, transcript, findings, packet.read("slides", tuple[Slide, ...]) or ()
        )
        return _deliver(meeting, packet, packet, control)


def fetch_models(seen: Preview, engines: Engines, control: Control) -> ModelPlan:
    if not seen.plan.downloads:
        return seen.plan
    listens = seen.contents.transcript is None
    return engines.shelf.fetch(seen.job.options.models, control, speech=listens)


def listen(
    job: Job, plan: ModelPlan, engines: Engines, checkpoints: Path, work: Work, control: Control
) -> Transcript:
    from core.speech.transcribe import transcribe

    resumed = checkpoints.exists()
    with timed(None if resumed else work, control):
        recording = Path(job.source.path)
        return transcribe(
            recording, job.options.speech, plan, engines.listener, checkpoints, control
        )


def _slides(
    video: Path, span: tuple[int, int], folder: PacketFolder, work: Work, control: Control
) -> tuple[Slide, ...]:
    from core.media.slides import find_slides

    with timed(work, control):
        slides, pictures = find_slides(video, *span, control)
    for number, file in {slide.number: slide.file for slide in slides}.items():
        write_whole(folder.state / file, pictures[number])
    return slides


def _findings(
    folder: PacketFolder,
    transcript: Transcript,
    domain_name: str,
    plan: ModelPlan,
    engines: Engines,
    control: Control,
    work: Work | None,
    *,
    again: bool = False,
) -> Findings:
    domain = load_domain(domain_name)

    def find() -> Findings:
        with timed(work, control):
            return extract(transcript, domain, plan, engines, control)

    models = (plan.profile, plan.extractor, plan.writer)
    inputs = (EXTRACTION_VERSION, transcript.segments, domain, models)
    return _stage(folder, "found", Findings, inputs, find, again=again)


def _stage(
    folder: PacketFolder,
    name: str,
    kind: type[T],
    inputs: object,
    run: Callable[[], T],
    *,
    again: bool = False,
) -> T:
    """The stored result of a stage if it came from the same inputs, else a new one."""
    key = digest(msgspec.json.encode(inputs, enc_hook=str, order="deterministic"))
    with suppress(Damaged, msgspec.DecodeError):
        stored = folder.read(name, tuple[str, msgspec.Raw])
        if stored and stored[0] == key and not again:
            return msgspec.json.decode(stored[1], type=kind)
    result = run()
    folder.write(name, (key, result))
    return result


def _deliver(
    meeting: Meeting, folder: PacketFolder, packet: PacketFolder, control: Control
) -> Outcome:
    control.report("write", 0, "writing and checking the packet")
    with lock_for(folder.path, "write"):
        folder.write_original(meeting)
        published = publish(folder)
    with lock_for(packet.path, "write"):
        if folder != packet and not move_in(folder, packet):
            published = publish(packet)
    return Outcome(packet.path, published.review, (*meeting.record.remarks, *published.warnings))


def _record(identifier: str, seen: Preview, plan: ModelPlan, transcript: Transcript) -> Record:
    job, media = seen.job, seen.contents.media
    return Record(
        packet_id=identifier,
        title=transcript.title or title_from(Path(job.source.path).name),
        date=job.options.date or transcript.date or (media.recorded_on if media else None),
        generated_at=now(),
        profile=plan.profile,
        domain=load_domain(job.options.domain).name,
        models=_model_names(plan, transcript),
        options=job.options.packet,
        remarks=(*plan.remarks, *([seen.warning] if seen.warning else [])),
        recording=job.source.path if media else None,
        word_timestamps=job.options.speech.word_timestamps,
        domain_source=anchored(job.options.domain),
    )


def _model_names(plan: ModelPlan, transcript: Transcript) -> dict[str, str]:
    if plan.writer and not is_english(segment.text for segment in transcript.segments):
        plan = replace(plan, writer=None)  # it had nothing to do
    roles = {role: getattr(plan, role) for role in (*LISTENING, "extractor", "writer")}
    return {role: model.name for role, model in roles.items() if model}


def _reference(job: Job) -> str | None:
    path = job.options.speech.align_reference
    return fingerprint(Path(path)) if path else None
