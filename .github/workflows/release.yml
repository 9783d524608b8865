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
      - name: Check that the tag is "v" and the version in manifest.json
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version custom_components/permear/manifest.json)"
      - run: scripts/test
      - run: scripts/test e2e tests/e2e/test_installing.py
      - run: uv build --wheel
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
