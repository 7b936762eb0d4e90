# A tag such as v1.2.3 gives a draft release with a binary and a wheel for each platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # Static, so that they run on any distribution.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the binary and the wheel
        run: |
          rustup update stable
          rustup default stable
          rustup target add "$TARGET"
          flags=(--release --target "$TARGET" --out dist)
          # pip takes a static binary on glibc only if the wheel says so.
          [[ $TARGET != *-musl ]] || flags+=(--compatibility manylinux2014 musllinux_1_2)
          pipx run maturin build "${flags[@]}"
      - name: Try the binary, and pack it
        run: |
          binary=target/$TARGET/release/llmsgen
          [[ $TARGET != *-windows-* ]] || binary+=.exe
          test "$("$binary" --version)" = "llmsgen ${GITHUB_REF_NAME#v}"
          "$binary" build fixtures/kiln --markdown --full
          "$binary" check fixtures/kiln
          name=llmsgen-$GITHUB_REF_NAME-$TARGET
          mkdir "$name"
          cp "$binary" README.md LICENSE llms.toml.example "$name"
          if [[ $TARGET == *-windows-* ]]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum llmsgen-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes llmsgen-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
