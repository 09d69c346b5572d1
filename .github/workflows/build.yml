# Tests and builds on each system, with the commands of packaging/dev.py.
name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Provide Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python packaging/dev.py libraries | xargs sudo apt-get install -y nginx apache2-bin
      - name: Provide NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --version=3.10 --no-progress

      - name: Test
        run: python packaging/dev.py test -q

      - name: Build and try the .deb
        if: runner.os == 'Linux'
        run: .ci/package
      - name: Build the app
        if: runner.os == 'macOS'
        run: |
          python packaging/dev.py package
          ditto -c -k --keepParent "dist/Sitemap Editor.app" dist/sitemap-editor-macos.zip
      - name: Build the installer and the ZIP
        if: runner.os == 'Windows'
        run: python packaging/dev.py windows-package
      - name: Try them
        if: runner.os == 'Windows'
        run: python packaging/dev.py windows-try

      - uses: actions/upload-artifact@v6
        with:
          name: sitemap-editor-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.zip
            dist/windows/*.exe
            dist/windows/*.zip
