name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, because a build needs a glibc no older than its builder's.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-15 }
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Run every check, build and self-test
        if: matrix.system == 'linux'
        run: .ci/run
      - name: Install NSIS
        if: matrix.system == 'windows'
        run: choco install nsis --yes --no-progress
      - name: Build and self-test
        if: matrix.system != 'linux'
        run: python packaging/build.py
        env:
          PYTHONUTF8: "1"

      - uses: actions/upload-artifact@v5
        with:
          name: hexcrown-${{ matrix.system }}
          path: dist/
          if-no-files-found: error
          compression-level: 0
