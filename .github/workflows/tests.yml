name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        command: [scripts/lint, scripts/test, scripts/test oldest, scripts/test e2e]
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - if: matrix.command == 'scripts/lint'
        uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: ${{ matrix.command }}
        env:
          # The runner's own browser.
          PERMEAR_CHROMIUM: google-chrome
