name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  SENTE_STRICT: "ON"

jobs:
  # Together these do what .ci/run does. Debian 12 fixes the versions of the linters and of Wine.
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The first reaps the processes that tests orphan, and the second allows setarch.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        script:
          - scripts/test release browser cpus
          - scripts/test sanitized threads fuzz
          - scripts/test windows
          - scripts/test package
          - scripts/lint
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates git
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
      # Clang 14's sanitizers fail to start on kernels that randomise 32 bits of an address.
      - run: setarch --addr-no-randomize ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        if: matrix.script == 'scripts/test package'
        with:
          name: packages
          path: dist/
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install cmocka pytest
      - run: scripts/test

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - name: Keep the line ends of the tests' files
        shell: pwsh
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: gcc:p cmake:p ninja:p cmocka:p python-pytest:p
      - run: cmake -B build -G Ninja -DSENTE_TESTS=ON "-DSENTE_STRICT=$SENTE_STRICT"
      - run: cmake --build build --target pbrain-sente sente sente-arena sente-train mock-brain
      - run: python -m pytest -q tests/system/test_brain_*.py tests/system/test_release.py
