# Each target first installs the Debian packages that it needs and that are missing.

BUILD_PACKAGES := build-essential llvm-22-dev lld-22 fpc-source
TEST_PACKAGES := gdb lcl-utils libgtk-3-dev libqt5pas-dev clang-22 gcc-xtensa-lx106 wine64
CROSS_PACKAGES := qemu-user qemu-system-misc binutils-xtensa-lx106 \
	$(foreach cpu,i386 arm64 armhf,libc6-dev-$(cpu)-cross libgcc-12-dev-$(cpu)-cross)
BENCH_PACKAGES := python3 python3-dev python3-venv clang-22 fp-compiler fp-units-rtl fp-units-base fp-units-fcl fp-units-misc
FORM_PACKAGES := lazarus-src libgtk2.0-dev xvfb xauth xdotool
SUITE_PACKAGES := python3 g++ xz-utils
# lcl-units holds the links by which the IDE finds its own packages.
IDE_PACKAGES := lazarus-src lcl-units libgtk2.0-dev
CROSS_TARGETS := i386 aarch64 arm32 esp32c3 esp32 win64

WAGER := target/release/wager
OLD_GLIBC := $(CURDIR)/target/old-glibc
FLASH_TOOLS := $(CURDIR)/target/flash-tools
NEOVIM := $(CURDIR)/target/neovim
SUITE := target/fpc-suite/tests
FPC_WIN64 := target/fpc-win64/fpc
LAZARUS = $(shell ls -d /usr/lib/lazarus/[0-9]* | tail -n 1)

# The tests leave the user's own Wine files alone.
export WAGER_WINE_PREFIX ?= $(CURDIR)/target/wine

.PHONY: build demo test test-library test-later-library test-old-glibc test-projects test-suite test-suite-win64 test-forms test-ide test-editor test-targets test-chips ide ide-packages fixed-point lint bench bench-win64 package vscode packages

build: packages
	cargo build --release --locked

demo: build
	$(WAGER) run -O2 examples/object_model.pas

test: packages
	@scripts/install-packages fp-compiler $(TEST_PACKAGES) $(FORM_PACKAGES) $(CROSS_PACKAGES)
	cargo test --release --locked --workspace

# Free Pascal's library: every body of every unit is checked, and its own suites run.
test-library: build
	@scripts/install-packages python3 faketime
	suites/run $(WAGER) units
	suites/run $(WAGER) units --target=win64
	suites/run $(WAGER) tests -O0
	suites/run $(WAGER) tests -O2

# The same for a later version, whose sources you have: make test-later-library FPC_SOURCE=../fpc
test-later-library: build
	@test -n "$(FPC_SOURCE)" || { echo "name the folder of the sources with FPC_SOURCE=..."; exit 1; }
	@scripts/install-packages python3
	suites/run $(WAGER) units --fpc-source=$(abspath $(FPC_SOURCE))
	suites/run $(WAGER) tests --fpc-source=$(abspath $(FPC_SOURCE)) -O0
	suites/run $(WAGER) tests --fpc-source=$(abspath $(FPC_SOURCE)) -O2

# The test programs, and what is shipped, on the oldest C library that wager supports.
test-old-glibc: packages
	scripts/install-old-glibc $(OLD_GLIBC)
	OLD_GLIBC=$(OLD_GLIBC) cargo test --release --locked --workspace --test tool -- --ignored glibc
	GCONV_PATH=$(OLD_GLIBC)/usr/lib64/gconv WAGER_TEST_TARGETS=x86-64 WAGER_TEST_LEVELS=-O0 \
		WAGER_TEST_OPTIONS="-FL$(OLD_GLIBC)/lib64/ld-2.28.so -k--disable-new-dtags -k-rpath=$(OLD_GLIBC)/lib64" \
		cargo test --release --locked --workspace --test programs

# What tests/projects expects is what lazbuild and fpc give.
test-projects:
	@scripts/install-packages python3 fp-compiler lcl-utils lcl-units lcl-nogui lazarus-src
	suites/lazbuild

# Free Pascal's own test suite, against the list of expected failures.
test-suite: build $(SUITE)
	@scripts/install-packages $(SUITE_PACKAGES)
	suites/fpc-suite $(WAGER) $(SUITE) -O0
	suites/fpc-suite $(WAGER) $(SUITE) -O2

# The same for Windows, under Wine.
test-suite-win64: build $(SUITE)
	@scripts/install-packages $(SUITE_PACKAGES) clang-22 wine64
	suites/fpc-suite $(WAGER) $(SUITE) --target=win64 -O0
	suites/fpc-suite $(WAGER) $(SUITE) --target=win64 -O2

$(FPC_WIN64): scripts/build-fpc-win64
	@scripts/install-packages fp-compiler fp-units-rtl fp-utils fpc-source
	scripts/build-fpc-win64 $(@D)

target/fpc-suite/tests:
	scripts/unpack-fpc-suite $@

# The Lazarus IDE, from its unchanged sources. The folders are those that its own Makefile adds.
ide: build ide-packages
	$(WAGER) build -O2 -v0 $(LAZARUS)/ide/lazarus.lpi -o target/lazarus \
		-Fi$(LAZARUS)/ide/include/linux -Fi$(LAZARUS)/images -Fu$(LAZARUS)/components/lazcontrols/design
	@echo "Start it with: target/lazarus --lazarusdir=$(LAZARUS)"

ide-packages:
	@scripts/install-packages $(IDE_PACKAGES)

# Lazarus's own examples build, and open their main window.
test-forms: build
	@scripts/install-packages python3 $(FORM_PACKAGES)
	xvfb-run -a -s -noreset suites/forms $(WAGER)

# The real IDE builds and debugs with wager as its compiler.
test-ide: build
	@scripts/install-packages python3 lazarus-ide-gtk2 $(IDE_PACKAGES) $(FORM_PACKAGES) openbox xclip procps
	xvfb-run -a -s '-noreset -ac -screen 0 1400x900x24' suites/ide/run $(WAGER)

# The language server: in Neovim, and at every identifier of some large units.
test-editor: build
	@scripts/install-packages python3 $(IDE_PACKAGES)
	scripts/install-neovim $(NEOVIM)
	PATH=$(NEOVIM)/bin:$$PATH suites/editor/neovim $(WAGER)
	suites/editor/sweep $(WAGER)

# The same programs on the other six targets, under emulation or Wine.
test-targets: test-chips
	@scripts/install-packages $(CROSS_PACKAGES) wine64
	WAGER_TEST_TARGETS="$(CROSS_TARGETS)" cargo test --release --locked --workspace --test programs

# Flash images, made by Espressif's tools, start on models of the two chips.
test-chips: build
	@scripts/install-packages python3 python3-venv qemu-system-misc binutils-xtensa-lx106
	scripts/install-flash-tools $(FLASH_TOOLS)
	PATH=$(FLASH_TOOLS)/bin:$$PATH suites/chips/run $(WAGER)

# Free Pascal's compiler, built by wager, must compile itself to the bytes that fpc's own build gives.
fixed-point: build
	@scripts/install-packages fp-compiler fp-units-rtl
	scripts/fixed-point $(WAGER) -O0
	scripts/fixed-point $(WAGER) -O2

lint: packages
	cargo fmt --all --check
	cargo check --locked --workspace
	cargo clippy --locked --workspace --all-targets -- --deny warnings

bench: build
	@scripts/install-packages $(BENCH_PACKAGES) $(IDE_PACKAGES)
	bench/run $(WAGER)

bench-win64: build $(FPC_WIN64)
	@scripts/install-packages python3 wine64
	bench/run $(WAGER) --target=win64

package: build
	packaging/make-deb $(WAGER) target

# The VS Code extension. It is packaged in a copy, so that the checkout stays clean.
vscode:
	@command -v npm >/dev/null || scripts/install-packages nodejs npm
	rm -rf target/vscode
	mkdir -p target/vscode
	cp editors/vscode/*.js editors/vscode/*.json LICENSE-* target/vscode
	cd target/vscode && npm ci --ignore-scripts --no-audit --no-fund
	cd target/vscode && npx --no vsce package --allow-missing-repository --skip-license --out ../wager.vsix

packages:
	@scripts/install-packages $(BUILD_PACKAGES)
	@command -v cargo >/dev/null || { echo "wager needs Rust 1.95 or later: see https://rustup.rs" >&2; exit 1; }
