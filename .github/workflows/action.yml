# Runs the action as a user would. actionlint also reaches action.yml only through this file.
name: Action

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  example:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          dir: fixtures/kiln
          args: --markdown --full --inject
      - uses: ./
        with:
          command: check
          dir: kiln
          working-directory: fixtures
