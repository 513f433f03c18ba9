# Tests the app on the current Electron on each system, builds its packages, and drafts a release.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm ci --ignore-scripts
      - run: npx --no install-electron
      - run: npm run build
      - run: npx vitest run test/unit

      - name: Test the window on Linux
        if: runner.os == 'Linux'
        # Ubuntu lets only installed programs use the namespaces that Chromium's sandbox needs.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends r-base-core xvfb
          REQUIRE_DESKTOP_TESTS=1 npx playwright test --project=desktop --project=web --workers=3
      - name: Test the window on Windows and macOS
        if: runner.os != 'Linux'
        run: npx playwright test --project=desktop

      - run: npx electron-builder --publish never
      - name: Add the web edition and the command line
        if: runner.os == 'Linux'
        run: |
          cp dist/web/slopewise.html release/
          npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
            release/*.html
            release/*.tgz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
