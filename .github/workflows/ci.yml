name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # The runner has Chrome, and Ubuntu has Chromium only as a snap.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          # The oldest that is supported. The script brings Node 24 itself.
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        # A login shell has micromamba.
        shell: bash -el {0}
