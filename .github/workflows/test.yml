name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The suite drives X11 and Wayland, so it runs only here. `./dev` is written for Debian 12.
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: ./dev test

  # The unit tests, and the doctor's pictures on lavapipe or MoltenVK.
  other:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - name: Install MoltenVK
        if: runner.os == 'macOS'
        run: brew install molten-vk vulkan-loader
      - name: Install lavapipe
        if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-mesa mingw-w64-ucrt-x86_64-vulkan-loader
      # The runners have CMake, Ninja and Python, with which shaderc is built from source.
      - run: cargo test --locked --lib
      - run: cargo build --locked
      - name: Run the doctor on MoltenVK
        if: runner.os == 'macOS'
        run: target/debug/inkpop doctor --size 320x180
      # The loader ignores VK_DRIVER_FILES in an administrator's process, so the driver is registered.
      - name: Run the doctor on lavapipe
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          MESA: ${{ steps.msys2.outputs.msys2-location }}\ucrt64
        run: |
          $manifest = (Get-ChildItem $env:MESA -Recurse -Filter 'lvp_icd*.json')[0].FullName
          reg add HKLM\SOFTWARE\Khronos\Vulkan\Drivers /v $manifest /t REG_DWORD /d 0 /f
          $env:PATH = "$env:MESA\bin;$env:PATH"
          target\debug\inkpop.exe doctor --size 320x180
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: doctor-${{ matrix.os }}
          path: inkpop-doctor.html
