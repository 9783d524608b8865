name: Validate

on:
  push:
    branches: [main]
  pull_request:
  # Both validators follow Home Assistant's releases, so they can fail with no change here.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  hassfest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The integrations under rig/ are never shipped, and are not held to hassfest's rules.
          sparse-checkout: custom_components
      - uses: home-assistant/actions/hassfest@master

  hacs:
    runs-on: ubuntu-latest
    steps:
      - uses: hacs/action@main
        with:
          category: integration
          # A listing in Home Assistant's brands repository is needed only for HACS's default store.
          ignore: brands
