name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Every test, for all four targets: natively, under qemu, and under the Mach-O loader.
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # The suite's programs on the other hosts, each for its own target.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04-arm, target: aarch64-linux}
          - {runner: macos-15, target: arm64-apple}
          - {runner: macos-15-intel, target: x86_64-apple}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25}
      - run: bin/stagcc -run testsuite/examples/hello.c
      - run: mvn -B -ntp test -Dquick -Dtest=SuiteTest -Donly=execute/ -Dtargets=${{ matrix.target }}
