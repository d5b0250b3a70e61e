name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    env:
      # For other people's processors, not the runner's.
      CMAKE_ARGS: -DGGML_NATIVE=OFF -DLLAVA_BUILD=OFF -DLLAMA_OPENSSL=OFF
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libpulse0 libva2 libva-drm2 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Build
        run: |
          pip install -c packaging/constraints.txt ".[llm,pages,bundle]"
          pyinstaller packaging/minutebook.spec
      - name: Make a packet with the bundle
        run: |
          dist/Minutebook/minutebook process examples/launch-meeting.vtt --profile speed
          dist/Minutebook/minutebook review transcript-output/transcript-*
      - if: runner.os == 'Linux'
        run: packaging/linux/package.sh
      - if: runner.os == 'macOS'
        run: packaging/macos/package.sh
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $version = (dist/Minutebook/minutebook --version).Split()[-1]
          iscc "/DVersion=$version" packaging/windows/minutebook.iss
      - uses: actions/upload-artifact@v4
        with:
          name: Minutebook-${{ runner.os }}
          path: dist/Minutebook-*
