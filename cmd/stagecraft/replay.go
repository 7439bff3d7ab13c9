package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

type replayCommand struct {
	File    string `arg:"" help:"A recording, which a game makes with Stage.Record."`
	Verbose bool   `short:"v" help:"Print the log lines too, and what each script waits for at the end."`
}

func (c *replayCommand) Run(out io.Writer) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	options := plugin.ReplayOptions{Diagnostics: func(d flow.Diagnostic) { fmt.Fprintf(out, "tick %d: %s\n", d.Tick, d) }}
	if c.Verbose {
		options.Log = func(tick int64, line string) { fmt.Fprintf(out, "tick %d: %s\n", tick, line) }
	}
	result, err := plugin.Replay(bufio.NewReader(file), options)
	differs := errors.As(err, new(*plugin.Divergence))
	if c.Verbose || differs {
		for _, run := range result.Runs {
			fmt.Fprintln(out, run)
		}
	}
	if err != nil {
		fmt.Fprintf(out, "FAIL %s: %s\n", c.File, strings.TrimPrefix(err.Error(), "stagecraft: "))
		return errReported
	}
	if result.CutShort {
		fmt.Fprintln(out, "the file is cut short, as after a crash")
	}
	verdict := "are the same"
	if result.Differs != nil {
		fmt.Fprintln(out, result.Differs)
		verdict = "were played"
	}
	fmt.Fprintf(out, "%d ticks %s; the state after tick %d has the hash %016x\n", result.Ticks, verdict, result.Tick, result.Hash)
	return nil
}
