#!/bin/sh
# Adds the bundle that this file lies in to this user's menu, "Open with" and ~/.local/bin.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/minutebook

mkdir -p "$HOME/.local/bin" "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
if [ -e "$program" ] && [ "$(readlink "$program")" != "$here/minutebook" ]; then
    echo "$program is another Minutebook. Remove it and run this again." >&2
    exit 1
fi
ln -sf "$here/minutebook" "$program"
cp "$here/_internal/ui/style/minutebook.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/minutebook.xml" "$data/mime/packages/"
{
    grep -v '^Exec=' "$here/minutebook.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} >"$data/applications/minutebook.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Minutebook is in your menu. Keep $here where it is."
