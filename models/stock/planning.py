"""Chooses a run's models from its profile, what is installed and the memory at hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path

from core.engines import Download, Model, ModelPlan
from core.errors import DependencyError, InputError, OperationFailed, UsageError
from core.options import ModelOptions, Profile
from core.sizes import size_text
from models.stock.catalogue import MEGABYTE, Catalogue, Kind, Listing, find_listing
from models.stock.store import Store, find_damage, own_listing, ready_kind

CONSENT = "--allow-model-download"
NO_LLAMA_CPP = (
    "llama.cpp, which runs the language model, is not installed. "
    "Install a C++ compiler and run the set-up again, or choose the economy profile."
)
READY_FORMS: dict[Kind, str] = {"speech": "faster-whisper folder", "language": "GGUF file"}
# A run goes on without a model of these kinds.
WITHOUT: dict[Kind, str] = {
    "speakers": "a recording gets no speaker labels",
    "writer": "most items keep the speakers' own words",
}


@dataclass(frozen=True)
class Need:
    """A gap that the first of `candidates` that can be had will fill."""

    candidates: Sequence[Listing]


def downloads_for(needs: Sequence[Need]) -> tuple[Download, ...]:
    """Every file that filling `needs` might fetch, so that one consent covers them all."""
    downloads = []
    for need in needs:
        before = None
        for listing in need.candidates:
            for index, source in enumerate(listing.sources):
                name = f"{listing.title}'s checkpoint" if index else listing.title
                size = source.megabytes * MEGABYTE
                downloads.append(Download(name, size, listing.licence, instead_of=before))
                before = name
    return tuple(downloads)


def has_llama_cpp() -> bool:
    return find_spec("llama_cpp") is not None


class Planner:
    """Makes one choice, and keeps what it found lacking and what it has to say."""

    def __init__(self, catalogue: Catalogue, store: Store, free_bytes: int) -> None:
        self._catalogue = catalogue
        self._store = store
        self._free_bytes = free_bytes
        self._memory_bytes = 0
        self.needs: list[Need] = []
        self.remarks: list[str] = []

    def plan(self, options: ModelOptions, *, speech: bool) -> ModelPlan:
        whisper = self._speech(options) if speech else None
        extractor = self._extractor(options) if options.extracts else None
        speakers = self._optional(self._catalogue.speakers, "speaker model") if speech else None
        writer = self._writer(options) if extractor else None
        profile = options.profile or (
            self._profile_reached(whisper, extractor) if options.extracts else "speed"
        )
        return ModelPlan(
            profile,
            whisper,
            speakers,
            extractor,
            downloads_for(self.needs),
            self._memory_bytes,
            tuple(self.remarks),
            writer,
        )

    def stock_up(self, names: Sequence[str], profile: Profile | None) -> None:
        """Notes what `names` and `profile` lack. Too little memory is no bar to a download."""
        groups = [[self.known(name)] for name in names]
        if profile:
            wanted = self._catalogue.profiles[profile]
            writer = (self._catalogue.writer,) if wanted.language else ()
            roles = (wanted.speech, wanted.language, (self._catalogue.speakers,), writer)
            groups += [self._catalogue.listings(role) for role in roles if role]
        for group in groups:
            candidates = self._fitting(group) or group[-1:]
            if group[0].kind == "language" and not has_llama_cpp():
                self.remarks.append(NO_LLAMA_CPP)
            if not any(map(self._is_sound, candidates)) and Need(candidates) not in self.needs:
                self.needs.append(Need(candidates))

    def known(self, name: str, kind: Kind | None = None) -> Listing:
        listings = [*self._catalogue.models, *self._own_models()]
        listings = [listing for listing in listings if kind in (None, listing.kind)]
        if listing := find_listing(name, listings):
            return listing
        names = [listing.name for listing in listings]
        near = get_close_matches(name, names, n=1)
        hint = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(names)}."
        raise UsageError(f"There is no {f'{kind} ' if kind else ''}model called {name}. {hint}")

    def _speech(self, options: ModelOptions) -> Model:
        if options.asr:
            return self._named(options.asr, "speech")
        if options.profile:
            return self._pick(self._candidates(options.profile, "speech"))
        if installed := self._installed("speech"):
            return self._pick(installed)
        small, base = self._candidates("economy", "speech"), self._candidates("speed", "speech")
        return self._pick(self._fitting(small) or base)

    def _extractor(self, options: ModelOptions) -> Model | None:
        if options.profile is None and not options.extractor:
            return self._unasked_extractor()
        candidates = self._candidates(options.profile, "language") if options.profile else []
        if not candidates and not options.extractor:
            return None
        if not has_llama_cpp():
            raise DependencyError(NO_LLAMA_CPP)
        return (
            self._named(options.extractor, "language")
            if options.extractor
            else self._pick(candidates)
        )

    def _unasked_extractor(self) -> Model | None:
        installed = self._installed("language")
        if installed and not has_llama_cpp():
            self.remarks.append(NO_LLAMA_CPP)
            return None
        fitting = self._fitting(installed)
        return self._pick(fitting) if fitting else None

    def _writer(self, options: ModelOptions) -> Model | None:
        """Whoever names a language model has not asked for a second large download."""
        if not self._fitting(self._catalogue.listings([self._catalogue.writer])):
            return None
        wanted = bool(options.profile) and not options.extractor
        return self._optional(self._catalogue.writer, "writer", rides_along=wanted)

    def _optional(self, name: str, role: str, *, rides_along: bool = True) -> Model | None:
        """It may come with another download, but never asks for one of its own."""
        (listing,) = self._catalogue.listings([name])
        if self._store.has(listing):
            return self._use(listing, self._store.path(listing))
        if self.needs and rides_along:
            self.needs.append(Need([listing]))
            return Model(listing.name, self._store.path(listing))
        self.remarks.append(
            f"The {role} is not installed, so {WITHOUT[listing.kind]}. "
            f"Get it with: minutebook models get {listing.name} {CONSENT}"
        )
        return None

    def _profile_reached(self, whisper: Model | None, extractor: Model | None) -> Profile:
        profiles = self._catalogue.profiles
        if extractor:
            if whisper and whisper.name not in profiles["balanced"].speech:
                self.remarks.append(f"Using the balanced profile with Whisper {whisper.name}.")
            return "balanced"
        large = (*profiles["economy"].speech, *profiles["quality"].speech)
        profile: Profile = "economy" if whisper and whisper.name in large else "speed"
        remark = f"Using the {profile} profile"
        if whisper and whisper.name not in profiles[profile].speech:
            remark += f" with Whisper {whisper.name}"
        if self._installed("language"):  # an earlier remark says why it is not used
            self.remarks.append(f"{remark}.")
        else:
            self.remarks.append(
                f"{remark}. To add a language model, choose the balanced profile, or run: "
                f"minutebook models get --profile balanced {CONSENT}"
            )
        return profile

    def _named(self, name: str, kind: Kind) -> Model:
        path = Path(name).expanduser().absolute()
        is_path = Path(name).name != name or name.endswith(".gguf")
        is_listed = not is_path and find_listing(name, self._catalogue.models)
        if not is_listed and ready_kind(path) == kind:
            return self._use(own_listing(path, kind), path)
        if is_path:
            raise InputError(
                f"{path} is not a {READY_FORMS[kind]}. Check the path; "
                "a publisher's checkpoint must first go through `minutebook models add`."
            )
        return self._pick([self.known(name, kind)])

    def _pick(self, candidates: Sequence[Listing]) -> Model:
        """The first that is installed, else the first, of those that fit in memory."""
        installed = list(filter(self._store.has, candidates))
        pool = installed if any(map(self._fits, installed)) else candidates
        fitting = self._fitting(pool) or pool[-1:]
        if not self._store.has(fitting[0]):
            self.needs.append(Need(fitting))
        return self._use(fitting[0], self._store.path(fitting[0]))

    def _use(self, listing: Listing, path: Path) -> Model:
        if not self._fits(listing):
            raise OperationFailed(
                f"{self._shortfall(listing)}. Close other programs, or choose a lighter profile."
            )
        if path.exists() and (damage := find_damage(path)):
            cure = (
                f"Remove it, or get it again with: minutebook models get {listing.name} {CONSENT}"
                if listing.sources
                else f"Replace {path} with a whole copy."
            )
            raise DependencyError(f"{listing.title} is damaged: {damage}. {cure}")
        self._memory_bytes = max(self._memory_bytes, listing.memory_bytes)
        return Model(listing.name, path)

    def _fits(self, listing: Listing) -> bool:
        return listing.memory_bytes <= self._free_bytes

    def _fitting(self, candidates: Sequence[Listing]) -> list[Listing]:
        fitting: list[Listing] = []
        for listing in candidates:
            if self._fits(listing):
                fitting.append(listing)
            elif not fitting:
                self.remarks.append(f"{self._shortfall(listing)}, so it cannot be used now.")
        return fitting

    def _shortfall(self, listing: Listing) -> str:
        return (
            f"{listing.title} needs about {size_text(listing.memory_bytes)} of memory "
            f"and {size_text(self._free_bytes)} is free"
        )

    def _candidates(self, profile: Profile, kind: Kind) -> list[Listing]:
        return self._catalogue.listings(getattr(self._catalogue.profiles[profile], kind))

    def _installed(self, kind: Kind) -> list[Listing]:
        """The catalogue's models come before the user's own."""
        listed = self._catalogue.listings(getattr(self._catalogue.unasked, kind))
        own = [listing for listing in self._own_models() if listing.kind == kind]
        return [*filter(self._store.has, listed), *own]

    def _own_models(self) -> list[Listing]:
        return self._store.own_models(self._catalogue)

    def _is_sound(self, listing: Listing) -> bool:
        return self._store.has(listing) and not find_damage(self._store.path(listing))
