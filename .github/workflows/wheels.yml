name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [pyproject.toml, setup.py, "src/pushluck/_engines/compiled/**", .github/workflows/wheels.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: python3 .ci/pin_links.py README.md "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - run: pipx run build --sdist
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test -f "dist/pushluck-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist/*.tar.gz

  wheels:
    needs: sdist
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, platform: linux, archs: x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux, archs: aarch64 }
          - { os: macos-15-intel, platform: macos, archs: x86_64 }
          - { os: macos-latest, platform: macos, archs: arm64 }
          - { os: windows-latest, platform: windows, archs: x86 }
          - { os: windows-latest, platform: windows, archs: AMD64 }
          - { os: windows-11-arm, platform: windows, archs: ARM64 }
          - { os: ubuntu-latest, platform: pyodide, archs: wasm32 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist-source
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel==4.4.*"
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --archs ${{ matrix.archs }} --output-dir wheelhouse ./*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.platform }}-${{ matrix.archs }}
          path: wheelhouse/*.whl

  inspect:
    needs: wheels
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: python3 .ci/check_wheel.py dist/*.whl
      - run: pipx run twine check --strict dist/*

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: inspect
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # trusted publishing
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
