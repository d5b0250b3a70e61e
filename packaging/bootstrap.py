"""Sets Minutebook up in .venv and starts it. It needs only the standard library.

python3 packaging/bootstrap.py [ARGS]            start Minutebook with ARGS
python3 packaging/bootstrap.py --test [ARGS]     run every check; ARGS go to pytest

All that it says goes to stderr, since Minutebook's own stdout may carry JSON or MCP.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
STAMPS = VENV / "set-up"
CONSTRAINTS = Path("packaging", "constraints.txt")
EXAMPLE = ROOT / "examples" / "launch-meeting.vtt"
OLDEST_PYTHON = (3, 11)
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))

# What Qt's wheels expect of a Linux system, and the Debian package that holds each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
    # For a window
    "libX11-xcb.so.1": "libx11-xcb1",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    # For playback
    "libXrandr.so.2": "libxrandr2",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
}
WITHOUT_LLAMA = "Everything works without it but the balanced and quality profiles."


class SetUpFailed(Exception):
    pass


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpFailed(f"Minutebook needs Python 3.11 or later, not {sys.version.split()[0]}.")
    testing = arguments[:1] == ["--test"]
    set_up(testing)
    if testing:
        return run_checks(arguments[1:])
    if not arguments and not has_display():
        say(f"There is no display for the window, so here are the minutes of {EXAMPLE.name}.")
        arguments = ["process", str(EXAMPLE)]
    command = [program("minutebook"), *arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    return subprocess.call(command)


def set_up(testing: bool) -> None:
    if not is_done("app"):
        make_venv()
        say("Installing Minutebook's libraries (a few minutes, the first time only).")
        install(".")
        mark_done("app")
    if testing and not is_done("dev"):
        say("Installing the test tools.")
        install(".[dev]")
        mark_done("dev")
    if sys.platform == "linux" and not is_done("qt"):
        provide_qt_libraries()
    if not is_done("llama"):
        provide_llama_cpp(retry=testing)


def run_checks(pytest_arguments: list[str]) -> int:
    failed = []
    for name, *arguments in (*CHECKS, ("pytest", *pytest_arguments)):
        title = " ".join([name, *arguments])
        say(f"== {title}")
        if subprocess.call([program(name), *arguments], cwd=ROOT):
            failed.append(title)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def is_done(step: str) -> bool:
    stamp = STAMPS / step
    # `exists` follows the link to the Python that the environment was made from.
    return (
        Path(program("python")).exists()
        and stamp.is_file()
        and stamp.read_text(encoding="utf-8") == fingerprint()
    )


def mark_done(step: str) -> None:
    STAMPS.mkdir(exist_ok=True)
    (STAMPS / step).write_text(fingerprint(), encoding="utf-8")


def fingerprint() -> str:
    """Changes with the dependencies, and when the folder is moved."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()
    return hashlib.sha256(os.fsencode(ROOT) + wanted).hexdigest()


def make_venv() -> None:
    # A moved environment still runs, but its programs point at the old place.
    settings = VENV / "pyvenv.cfg"
    in_place = settings.is_file() and str(VENV) in settings.read_text(encoding="utf-8")
    if in_place and Path(program("python")).exists() and succeeds(pip("--version"), quiet=True):
        return
    say(f"Making {VENV}.")
    command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    if not (succeeds(command) or (apt_install([package]) and succeeds(command))):
        raise SetUpFailed(
            f"Could not make {VENV}. Check that the folder can be written; "
            f"on Debian or Ubuntu, install {package}."
        )


def install(requirement: str) -> None:
    if not succeeds(pip_install(requirement)):
        raise SetUpFailed("pip failed, as it says above. Check the connection and run this again.")


def pip(*arguments: str) -> list[str]:
    return [program("python"), "-m", "pip", "--disable-pip-version-check", *arguments]


def pip_install(requirement: str) -> list[str]:
    return pip("install", "--constraint", str(CONSTRAINTS), "--editable", requirement)


def provide_qt_libraries() -> None:
    missing = missing_libraries()
    if missing and not is_done("qt-tried"):
        say(f"Qt needs these system libraries: {' '.join(missing)}")
        mark_done("qt-tried")
        if shutil.which("dnf"):
            as_root(["dnf", "install", "-y", *(f"{name}()(64bit)" for name in missing)])
        else:
            apt_install([QT_LIBRARIES[name] for name in missing])
        missing = missing_libraries()
    if not missing:
        mark_done("qt")
        return
    packages = " ".join(QT_LIBRARIES[name] for name in missing)
    cure = f"Run: sudo apt-get install {packages}" if shutil.which("apt-get") else "Install them."
    say(f"The window or playback may not work without {' '.join(missing)}. {cure}")


def missing_libraries() -> list[str]:
    missing = []
    for name in QT_LIBRARIES:
        try:
            ctypes.CDLL(name)
        except OSError:
            missing.append(name)
    return missing


def apt_install(packages: list[str]) -> bool:
    if not shutil.which("apt-get"):
        return False
    apt_get = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    as_root([*apt_get, "update"])
    return as_root([*apt_get, "install", "-y", "--no-install-recommends", *packages])


def as_root(command: list[str]) -> bool:
    """sudo may ask for a password only where someone is there to type it."""
    if os.geteuid() == 0:
        return succeeds(command)
    sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
    return bool(shutil.which("sudo")) and succeeds([*sudo, *command])


def provide_llama_cpp(retry: bool) -> None:
    if not has_compiler():
        say(
            f"There is no C++ compiler, so llama.cpp is left out. {WITHOUT_LLAMA} "
            "Install one (g++, Xcode's tools or Visual Studio's), and the next start builds it."
        )
    elif (retry or not is_done("llama-tried")) and build_llama_cpp():
        mark_done("llama")
    else:
        mark_done("llama-tried")
        say(
            f"llama.cpp could not be built; {STAMPS / 'llama.log'} says why. {WITHOUT_LLAMA} "
            f"To try again, delete {STAMPS / 'llama-tried'}."
        )


def has_compiler() -> bool:
    if sys.platform == "darwin":  # c++ is there even without the tools, to offer their download
        return succeeds(["xcode-select", "--print-path"], quiet=True)
    studio = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "Microsoft Visual Studio")
    names = os.environ.get("CXX", "").split()[:1] or ["c++", "g++", "clang++", "cl"]
    return any(map(shutil.which, names)) or (WINDOWS and studio.is_dir())


def build_llama_cpp() -> bool:
    say("Installing llama.cpp. Compiling it takes a few minutes, the first time only.")
    trim = (ROOT / "packaging" / "trim-llama.cmake").as_posix()
    settings = {
        "SKBUILD_CMAKE_DEFINE": f"LLAVA_BUILD=OFF;LLAMA_OPENSSL=OFF;CMAKE_PROJECT_INCLUDE={trim}",
        "SKBUILD_BUILD_TARGETS": "llama",
        "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count() or 1),
    }
    build = subprocess.Popen(
        [*pip_install(".[llm]"), "--verbose"],
        cwd=ROOT,
        env={**settings, **os.environ},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    with build, (STAMPS / "llama.log").open("wb") as log:
        shown = 0
        for line in build.stdout or ():
            log.write(line)
            if (percent := percent_built(line)) >= shown + 5:
                say(f"  llama.cpp: {(shown := percent)}%")
    return build.returncode == 0


def percent_built(line: bytes) -> int:
    """Ninja counts "[12/80]", make "[ 15%]"."""
    step = re.match(rb"\s*\[ *(\d+)(?:/(\d+)|%)\]", line)
    return 100 * int(step[1]) // int(step[2] or 100) if step else 0


def program(name: str) -> str:
    return str(PROGRAMS / (f"{name}.exe" if WINDOWS else name))


def succeeds(command: list[str], quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    status = subprocess.call(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
    )
    return status == 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetUpFailed as failure:
        sys.exit(f"Error: {failure}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on from here.")
