package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type testCommand struct {
	Paths   []string `arg:"" name:"path" help:"A script file, or a folder of them. Each is a project of its own."`
	Verbose bool     `short:"v" help:"List the scenarios that pass too."`
}

func (c *testCommand) Run(out io.Writer) error {
	passed, failed := 0, 0
	for _, path := range c.Paths {
		results, err := stagetest.Scenarios(stagetest.Config{FS: level.Disk{}, Root: filepath.ToSlash(filepath.Clean(path))})
		if err != nil {
			failed++
			if err := printLoadError(out, path, err); err != nil {
				return err
			}
		}
		for _, result := range results {
			if result.Err != nil {
				failed++
				fmt.Fprintf(out, "FAIL %s: %s\n  %s\n", path, result.Name, strings.ReplaceAll(result.String(), "\n", "\n  "))
			} else if passed++; c.Verbose {
				fmt.Fprintf(out, "ok   %s: %s\n", path, result.Name)
			}
		}
	}
	fmt.Fprintf(out, "%d passed, %d failed\n", passed, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

func printLoadError(out io.Writer, path string, err error) error {
	if problems := (flow.Diagnostics{}); errors.As(err, &problems) {
		return printDiagnostics(out, problems)
	}
	_, err = fmt.Fprintf(out, "FAIL %s: %v\n", path, err)
	return err
}
