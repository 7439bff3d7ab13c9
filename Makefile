PKGS ?= ./...
LINTER := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: test lint

test:
	go test $(PKGS)

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet $(PKGS)
	$(LINTER) run $(PKGS)

.PHONY: demo web pictures

demo:
	go run ./demo $(ARGS)

web:
	GOOS=js GOARCH=wasm go build -trimpath -ldflags=-s -o build/web/demo.wasm ./demo
	install -m 644 demo/web/index.html "$$(go env GOROOT)/lib/wasm/wasm_exec.js" build/web
	go run ./demo/web $(ARGS)

pictures:
	$(if $(DISPLAY),,$(shell command -v xvfb-run >/dev/null && echo xvfb-run -a)) go run ./demo/pictures
