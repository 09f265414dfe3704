name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0 # a test builds the released commit
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/annals-ci
            ~/.cache/annals-test-packages
          key: test-${{ hashFiles('.ci/run', '**/*real_test.go') }}
          restore-keys: test-
      - run: .ci/run
