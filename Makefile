# Each target first installs the Debian packages that it needs and that are missing.

BUILD_PACKAGES := build-essential llvm-22-dev lld-22 fpc-source
TEST_PACKAGES := gdb
CROSS_PACKAGES := qemu-user qemu-system-misc binutils-xtensa-lx106 \
	$(foreach cpu,i386 arm64 armhf,libc6-dev-$(cpu)-cross libgcc-12-dev-$(cpu)-cross)
BENCH_PACKAGES := python3 fp-compiler fp-units-rtl fp-units-base fp-units-fcl fp-units-misc
FORM_PACKAGES := lazarus-src libgtk2.0-dev xvfb xauth xdotool
CROSS_TARGETS := i386 aarch64 arm32 esp32c3 esp32

WAGER := target/release/wager

.PHONY: build demo test test-library test-forms test-targets fixed-point lint bench package packages

build: packages
	cargo build --release --locked

demo: build
	$(WAGER) run -O2 examples/object_model.pas

test: packages
	@scripts/install-packages fp-compiler $(TEST_PACKAGES) $(FORM_PACKAGES) $(CROSS_PACKAGES)
	cargo test --release --locked --workspace

# Free Pascal's library: every body of every unit is checked, and its own suites run.
test-library: build
	suites/run $(WAGER) units
	suites/run $(WAGER) tests -O0
	suites/run $(WAGER) tests -O2

# Lazarus's own examples build, and open their main window.
test-forms: build
	@scripts/install-packages python3 $(FORM_PACKAGES)
	xvfb-run -a -s -noreset suites/forms $(WAGER)

# The same programs on the other five targets, under emulation.
test-targets: packages
	@scripts/install-packages $(CROSS_PACKAGES)
	WAGER_TEST_TARGETS="$(CROSS_TARGETS)" cargo test --release --locked --workspace --test programs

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
	@scripts/install-packages $(BENCH_PACKAGES)
	bench/run $(WAGER)

package: build
	packaging/make-deb $(WAGER) target

packages:
	@scripts/install-packages $(BUILD_PACKAGES)
	@command -v cargo >/dev/null || { echo "wager needs Rust 1.95 or later: see https://rustup.rs" >&2; exit 1; }
