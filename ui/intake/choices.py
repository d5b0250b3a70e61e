"""The drop-down lists that the preview and the settings share."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QComboBox

from core.domains.catalogue import domain_names
from core.options import Profile
from ui.widgets.basics import choice
from ui.widgets.pickers import pick_file
from ui.wording import spaced

PROFILES: tuple[tuple[str, Profile | None], ...] = (
    ("The best that is installed", None),
    ("Speed: fastest, transcripts need no download", "speed"),
    ("Economy: hears better, no language model", "economy"),
    ("Balanced: a language model words the items", "balanced"),
    ("Quality: slowest, reads every line", "quality"),
)
_LANGUAGES = (
    "af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fr gl gu he hi hr hu hy id is it ja "
    "ka kk kn ko lt lv mi mk ml mr ms ne nl no pa pl pt ro ru sk sl sq sr sv sw ta te th tl tr uk "
    "ur vi zh"
)
_OWN_FILE = "A YAML file of your own…"


def profile_choice(chosen: Profile | None) -> QComboBox:
    return choice("Profile", PROFILES, chosen)


def language_choice(chosen: str | None) -> QComboBox:
    codes = dict.fromkeys([*_LANGUAGES.split(), *([chosen] if chosen else [])])
    named = sorted((_language_name(code), code) for code in codes)
    return choice("Language", [("Detect throughout", None), *named], chosen)


def domain_choice(chosen: str) -> QComboBox:
    options = [(spaced(name), name) for name in domain_names()]
    if chosen not in domain_names():
        options.append((chosen, chosen))
    box = choice("Domain", [*options, (_OWN_FILE, chosen)], None)
    box.setCurrentIndex(box.findData(chosen))

    def add(path: object) -> None:
        box.insertItem(box.count() - 1, str(path), str(path))
        box.setCurrentIndex(box.count() - 2)

    def browse(index: int) -> None:
        if index == box.count() - 1:
            box.setCurrentIndex(box.findData(chosen))
            pick_file(box, "Choose a domain file", add)

    box.activated.connect(browse)
    return box


def _language_name(code: str) -> str:
    language = QLocale.codeToLanguage(code)
    return code if language == QLocale.Language.AnyLanguage else QLocale.languageToString(language)
