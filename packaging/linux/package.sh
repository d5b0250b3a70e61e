#!/bin/sh
# Packs the bundle in dist/, or in the folder given, with its desktop files.
set -eu
here=$(dirname "$0")
dist=${1:-dist}
cp "$here/install.sh" "$here/minutebook.desktop" "$here/minutebook.xml" "$dist/Minutebook/"
tar --owner=0 --group=0 -czf "$dist/Minutebook-linux.tar.gz" -C "$dist" Minutebook
