# A tag such as v1.2.3 gives a release with an archive, a wheel and an npm package for each
# platform. docs/releasing.md says how to turn on publishing to each registry.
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Build the binary and the wheel
        run: |
          rustup update stable
          rustup default stable
          rustup target add "$TARGET"
          if [[ $TARGET == *-musl ]]; then
            # The allocator is written in C.
            sudo apt-get update && sudo apt-get install -y musl-tools
            export CC=musl-gcc
          fi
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
          node npm/stage.mjs target/npm "$TARGET" "$binary"
          npm pack ./target/npm --pack-destination dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: dist
      - run: |
          node npm/stage.mjs target/npm
          npm pack ./target/npm --pack-destination dist
          cd dist
          sha256sum llmsgen-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes llmsgen-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  npm:
    if: vars.PUBLISH_NPM == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      # Trusted publishing takes npm 11.5.1 or later, which Node 24 has, and no token.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: |
          gh release download "$GITHUB_REF_NAME" --pattern '*.tgz'
          version=${GITHUB_REF_NAME#v}
          tag=latest
          [[ $version != *-* ]] || tag=next
          # The launcher comes last, so that it never names a binary that is not there.
          for package in llmsgen-{linux,darwin,win32}-*.tgz "llmsgen-$version.tgz"; do
            name=$(tar -xzOf "$package" package/package.json | jq -r .name)
            # A run that failed half way can be repeated.
            [[ -z $(npm view "$name@$version" version 2>/dev/null) ]] || continue
            npm publish "./$package" --access public --tag "$tag"
          done
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pypi:
    if: vars.PUBLISH_PYPI == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - run: gh release download "$GITHUB_REF_NAME" --pattern '*.whl' --dir dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true

  crate:
    if: vars.PUBLISH_CRATE == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: release
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: |
          rustup update stable
          cargo +stable publish --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
