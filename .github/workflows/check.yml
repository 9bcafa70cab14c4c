name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: scripts/check

  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt ".[dev]"
      - run: python -m scripts.programs
      - run: python -m pytest -n auto

  wheels:
    strategy:
      fail-fast: false
      matrix:
        platform:
          - x86_64-pc-windows-msvc
          - x86_64-apple-darwin
          - aarch64-apple-darwin
          - x86_64-manylinux_2_34
          - aarch64-manylinux_2_28
        python: ["3.11", "3.13"]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: >-
          pipx run uv pip compile pyproject.toml -c constraints.txt --only-binary :all:
          --python-platform ${{ matrix.platform }} --python-version ${{ matrix.python }}

  bundle:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/bundle
      - uses: actions/upload-artifact@v4
        with:
          name: sayso-windows
          path: build/sayso-windows.zip
          compression-level: 0

  bundle-runs:
    needs: bundle
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: sayso-windows
      - run: Expand-Archive sayso-windows.zip .
      - run: .\sayso\bin\sayso.exe ask "make a folder called reports" --yes
      - run: if (-not (Test-Path reports)) { exit 1 }
