name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The rest of the suite uses Linux's own tools and expects its fastest rung.
          - { os: ubuntu-latest, tests: "" }
          - { os: macos-latest, tests: tests/programs/test_every_system.py tests/programs/test_warm_others.py }
          - { os: windows-latest, tests: tests/programs/test_every_system.py }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install
        run: pip install -e ".[dev]"

      - name: Test
        run: pytest -q -n auto ${{ matrix.tests }}
