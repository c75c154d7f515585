name: Release archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: scripts/release-archive --features gamepad
      - run: scripts/c-library target/c-library
      - run: scripts/godot-addon target/godot
      - uses: actions/upload-artifact@v6
        with:
          name: boomlab-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
      - uses: actions/upload-artifact@v6
        with:
          name: c-library-${{ matrix.os }}
          if-no-files-found: error
          path: target/c-library
      - uses: actions/upload-artifact@v6
        with:
          name: godot-part-${{ matrix.os }}
          if-no-files-found: error
          path: target/godot/addons

  # A team shares one project, so the addon holds every system's library.
  godot-addon:
    needs: build
    runs-on: macos-15
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: godot-part-*
          path: parts
      - run: |
          mkdir -p whole/addons
          for part in parts/*; do cp -R "$part/boomlab" whole/addons; done
          library=boomlab/bin/libboomlab_godot.dylib
          lipo -create parts/*macos*/$library -output whole/addons/$library
      - uses: actions/upload-artifact@v6
        with:
          name: godot-addon
          path: whole
