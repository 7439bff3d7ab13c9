package main

import (
	"bufio"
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
	Trace   bool     `help:"Print all that happens in each scenario, with its cause."`
	Cover   bool     `help:"List the steps, states, nodes and triggers that no scenario reaches."`

	RestoreEveryTick bool `help:"Save after each tick, and restore into a fresh world."`
}

func (c *testCommand) Run(out io.Writer) error {
	passed, failed := 0, 0
	for _, path := range c.Paths {
		results, coverage, err := c.play(out, path)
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
		if c.Cover && err == nil {
			printCoverage(out, path, coverage)
		}
	}
	fmt.Fprintf(out, "%d passed, %d failed\n", passed, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

func (c *testCommand) play(out io.Writer, path string) ([]stagetest.Result, flow.Coverage, error) {
	config := stagetest.Config{FS: level.Disk{}, Root: filepath.ToSlash(filepath.Clean(path)), RestoreEveryTick: c.RestoreEveryTick}
	if c.Trace {
		log := causalLog{Writer: bufio.NewWriter(out), path: path}
		defer log.Flush() //nolint:errcheck // as for the other lines, a closed pipe is no failure of a scenario
		config.Trace = log.print
	}
	if c.Cover {
		return stagetest.Cover(config)
	}
	results, err := stagetest.Scenarios(config)
	return results, flow.Coverage{}, err
}

type causalLog struct {
	*bufio.Writer
	path string
	tick int64
}

func (l *causalLog) print(scenario string, r flow.Record) {
	if r.ID == 1 {
		fmt.Fprintf(l, "=== %s: %s\n", l.path, scenario)
	}
	if r.ID == 1 || r.Tick != l.tick {
		l.tick = r.Tick
		fmt.Fprintf(l, "tick %d\n", r.Tick)
	}
	cause, where := "", ""
	if r.Cause != 0 {
		cause = fmt.Sprintf("<- #%d", r.Cause)
	}
	if r.Pos.File != "" {
		where = "  (" + r.Pos.String() + ")"
	}
	fmt.Fprintf(l, "  #%-4d %-8s %s%s\n", r.ID, cause, r, where)
}

func printCoverage(out io.Writer, path string, coverage flow.Coverage) {
	for _, spot := range coverage.Unreached {
		fmt.Fprintln(out, "not reached:", strings.ReplaceAll(spot.String(), "\n", `\n`))
	}
	fmt.Fprintf(out, "%s: reached %d of %d steps, states, nodes and triggers\n", path, coverage.Total-len(coverage.Unreached), coverage.Total)
}

func printLoadError(out io.Writer, path string, err error) error {
	if problems := (flow.Diagnostics{}); errors.As(err, &problems) {
		return printDiagnostics(out, problems)
	}
	_, err = fmt.Fprintf(out, "FAIL %s: %v\n", path, err)
	return err
}
