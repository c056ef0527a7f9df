RELEASE := $(or $(CARGO_TARGET_DIR),target)/release
# Every cargo command takes the same flags, so that they all share one build of the dependencies.
CARGO_FLAGS := --release --workspace --locked

BUILD_PACKAGES := build-essential ca-certificates clang cmake libclang-dev libssl-dev libwebkit2gtk-4.1-dev pkg-config
TEST_PACKAGES := strace webkit2gtk-driver xclip xdotool xvfb

ONNXRUNTIME := src-tauri/onnxruntime
LIBRARY := libonnxruntime.$(if $(filter Darwin,$(shell uname)),dylib,so)

.NOTPARALLEL:
.PHONY: run build test lint screenshots bench packages window-tools

run: build
	"$(RELEASE)/deskhand" models pull
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		"$(RELEASE)/deskhand-desktop"; \
	else \
		echo "There is no display, so here is the demo."; "$(RELEASE)/deskhand" demo; \
	fi

build: packages ui/dist/index.html $(ONNXRUNTIME)/node_modules/.package-lock.json
	cargo build $(CARGO_FLAGS)
	install -C $(ONNXRUNTIME)/node_modules/onnxruntime-node/bin/napi-v6/$$(node -p 'process.platform + "/" + process.arch')/libonnxruntime.* "$(RELEASE)/$(LIBRARY)"

test: window-tools lint
	@# One test at a time: two language models that share cores both crawl.
	cargo test $(CARGO_FLAGS) -- --test-threads 1

screenshots: window-tools
	"$(RELEASE)/deskhand" models pull
	"$(RELEASE)/examples/window-tools" screenshots

bench: window-tools
	"$(RELEASE)/deskhand" models pull
	"$(RELEASE)/examples/window-tools" speed

window-tools: build
	scripts/install-packages $(TEST_PACKAGES)
	cargo build $(CARGO_FLAGS) --example window-tools
	ln -sf ../$(LIBRARY) "$(RELEASE)/deps/"
	ln -sf ../$(LIBRARY) "$(RELEASE)/examples/"

lint: packages ui/dist/index.html
	cargo fmt --all --check
	cargo clippy $(CARGO_FLAGS) --all-targets -- -D warnings
	npm --prefix ui run check

packages:
	@scripts/install-packages $(BUILD_PACKAGES)

%/node_modules/.package-lock.json: %/package-lock.json
	npm --prefix $* ci --ignore-scripts

ui/dist/index.html: ui/node_modules/.package-lock.json ui/index.html ui/vite.config.ts $(shell find ui/src -type f)
	npm --prefix ui run build
