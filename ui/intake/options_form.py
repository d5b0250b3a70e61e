"""The choices for one run."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from core.options import Options
from core.transcript import clock, parse_time
from ui.intake.choices import domain_choice, language_choice, profile_choice
from ui.style.icons import icon
from ui.widgets.basics import across, button, down, field, frame, label
from ui.widgets.dialogs import form
from ui.widgets.pickers import path_field


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._given, speech = options, options.speech
        self.profile = profile_choice(options.models.profile)
        self.domain = domain_choice(options.domain)
        self.language = language_choice(speech.language)
        self.speakers = QSpinBox(maximum=50, value=speech.speakers or 0)
        self.speakers.setSpecialValueText("Find the number")
        self.speakers.setAccessibleName("Speakers")
        self.start = field("Start", "00:00", clock(speech.start_ms) if speech.start_ms else "")
        self.end = field("End", "the end", clock(speech.end_ms) if speech.end_ms else "")
        hint = "Names and jargon to listen for"
        self.vocabulary = field("Vocabulary", hint, speech.initial_prompt or "")
        hint = "A script or captions to take the wording from"
        self.reference, reference_row = path_field("Reference", hint, speech.align_reference)
        self.word_times = QCheckBox("Write the time of every word (words.json)")
        self.word_times.setChecked(speech.word_timestamps)
        self.more = button("Recording options", self._fold, "quiet", "right")
        self._speech = frame(
            form(
                ("Language", across(self.language, 6, label("Speakers", "muted"), self.speakers,
                                    grow=self.language)),
                ("From", across(self.start, label("to", "muted"), self.end)),
                ("Vocabulary", self.vocabulary),
                ("Reference", reference_row),
                ("", self.word_times),
            )
        )  # fmt: skip
        self._speech.hide()
        self.basics = form(("Profile", self.profile), ("Domain", self.domain))
        self.setLayout(down(self.basics, across(self.more, None), self._speech))
        for box in (self.profile, self.domain, self.language):
            box.currentIndexChanged.connect(self.changed)
        for line in (self.start, self.end, self.vocabulary, self.reference):
            line.textChanged.connect(self.changed)
        self.speakers.valueChanged.connect(self.changed)
        self.word_times.toggled.connect(self.changed)

    def options(self) -> Options:
        """Raises InputError for a time that cannot be read."""
        speech = replace(
            self._given.speech,
            language=self.language.currentData(),
            speakers=self.speakers.value() or None,
            start_ms=parse_time(self.start.text().strip() or None),
            end_ms=parse_time(self.end.text().strip() or None),
            initial_prompt=self.vocabulary.text().strip() or None,
            word_timestamps=self.word_times.isChecked(),
            align_reference=self.reference.text().strip() or None,
        )
        models = self._given.models
        if (profile := self.profile.currentData()) != models.profile:
            models = replace(models, profile=profile, asr=None)  # it brings its own Whisper
        return replace(self._given, models=models, speech=speech, domain=self.domain.currentData())

    def _fold(self) -> None:
        self._speech.setVisible(self._speech.isHidden())
        self.more.setIcon(icon("right" if self._speech.isHidden() else "down"))
