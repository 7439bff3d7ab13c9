# test and lint cover every module, or with PKGS=./some/... those packages of the main one.
MODULES := . $(if $(PKGS),,$(patsubst %/go.mod,%,$(wildcard */go.mod */*/go.mod)))
PKGS ?= ./...
in_each_module = for module in $(MODULES); do (cd $$module && $(1)) || exit; done
LINTER := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: test race lint tidy cross trial

test:
	$(call in_each_module,go test $(PKGS))

# The race detector needs a C compiler.
race:
	go test -race ./examples/server

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(call in_each_module,go vet $(PKGS) && $(LINTER) run $(PKGS))

# The other modules replace the main one with this checkout, so they need this whenever its dependencies change.
tidy:
	$(call in_each_module,go mod tidy)

# Nothing runs these builds, so they go without optimisation, which is much quicker.
cross:
	for target in windows/amd64 darwin/arm64 js/wasm; do \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -gcflags='all=-N -l -dwarf=false' -ldflags=-s \
			./demo ./cmd/... ./plugin/... ./stage ./adapters/... ./examples/minimal || exit; \
	done

trial:
	.ci/trial

.PHONY: demo web web-test pictures animation

demo:
	go run ./demo $(ARGS)

web:
	go run ./demo/web $(ARGS)

web-test:
	go test ./demo/web -count=1 -v -browser

WITH_DISPLAY = $(if $(DISPLAY),,$(shell command -v xvfb-run >/dev/null && echo xvfb-run -a))

pictures: animation
	$(WITH_DISPLAY) go run ./demo/pictures

animation:
	$(WITH_DISPLAY) go run ./demo/animation

.PHONY: determinism

PINNED := go test ./internal/save -run 'PinnedHash|CheckedIn'

# Scripts must come to the same state on every build, and must not notice a restore. The third line needs Node.
determinism:
	$(PINNED)
	$(if $(filter amd64,$(shell go env GOARCH)),GOAMD64=v3 $(PINNED))
	PATH="$$PATH:$$(go env GOROOT)/lib/wasm" GOOS=js GOARCH=wasm $(PINNED)
	go run ./cmd/stagecraft test --restore-every-tick testdata/cases/*.yaml testdata/scenarios/*.yaml assets/council

.PHONY: bench bench-wasm

BENCH ?= Tree|Machine|Graph|Condition|Timeline|Volumes|Triggers|Snapshot|OpenWorld|OpenWorldOn|Village|Yarn
BENCHTIME ?= 300ms
ROUNDS ?= 3

# Each round runs every impl, so that a slow spell of the machine falls on all of them. benchstat reads build/bench.txt.
bench:
	mkdir -p build && rm -f build/bench.txt
	cd bench && for round in $$(seq $(ROUNDS)); do \
		$(BENCHENV) go test -run '^$$' -bench '^Benchmark($(BENCH))$$' -benchtime $(BENCHTIME) -timeout 0 . >> ../build/bench.txt \
			|| { cat ../build/bench.txt; exit 1; }; \
	done
	cd bench && go run ./compare < ../build/bench.txt

bench-wasm:
	$(MAKE) bench BENCHENV='PATH="$$$$PATH:$$$$(go env GOROOT)/lib/wasm" GOOS=js GOARCH=wasm'

.PHONY: verbs

# Writes docs/verbs.md from the tables in internal/verbs. A test fails when the page is out of date.
verbs:
	go test ./docs -run TestTheReferenceOfVerbsIsCurrent -update
