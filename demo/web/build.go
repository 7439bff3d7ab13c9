package main

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the page
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html
var page []byte

// build writes the page, the compressed game and Go's loader to a folder, which any web server can then serve.
func build(folder string) error {
	wasm := filepath.Join(folder, "demo.wasm")
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", wasm, "github.com/stagecraft/stagecraft/demo")
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		compress(wasm),
		os.WriteFile(filepath.Join(folder, "wasm_exec.js"), loader, 0o644),
		os.WriteFile(filepath.Join(folder, "index.html"), page, 0o644),
	)
}

// compress replaces a file with one that ends in .gz.
func compress(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(data)
	return errors.Join(err, packer.Close(), os.WriteFile(path+".gz", packed.Bytes(), 0o644), os.Remove(path))
}
