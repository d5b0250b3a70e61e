#!/bin/sh
# Puts dist/Minutebook.app in a disk image. It is neither signed by a developer nor notarised.
set -eu
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
ditto dist/Minutebook.app "$stage/Minutebook.app"
ln -s /Applications "$stage/Applications"
hdiutil create -volname Minutebook -srcfolder "$stage" -format UDZO -ov dist/Minutebook-macos.dmg
