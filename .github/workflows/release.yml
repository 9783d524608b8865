name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: scripts/release dist "$GITHUB_REF_NAME"
      - run: scripts/test
      - run: scripts/test -m e2e tests/e2e/test_installing.py
      - run: uv build --wheel
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/permear.zip dist/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
