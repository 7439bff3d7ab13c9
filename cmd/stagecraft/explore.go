package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type exploreCommand struct {
	Path string   `arg:"" help:"A script file, or a folder of them."`
	Goal []string `placeholder:"EXPR" sep:"none" help:"Add a goal that must stay reachable, whatever the player does."`
	Can  []string `placeholder:"EXPR" sep:"none" help:"Add a goal that need only be reachable from the start."`

	Scenarios string `placeholder:"FILE" help:"Write each finding's route, and one winning route for each goal, as scenarios."`
	Cover     bool   `help:"List the steps, lines and options that no route reaches."`
	JSON      bool   `name:"json" help:"Print the result as one JSON object."`

	Timeout time.Duration `default:"60s" help:"Stop after this long, with what has been found."`
	Memory  byteSize      `default:"2GiB" help:"Stop before the search takes more memory than this."`
	Plain   bool          `help:"Tell all states apart, also by what no goal depends on. This suits only small games."`
}

// The exit statuses of explore, other than 0.
const (
	exitFinding    exitStatus = 1
	exitNotLoaded  exitStatus = 2
	exitIncomplete exitStatus = 3
)

// byteSize is a flag such as 512MiB.
type byteSize uint64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil {
		return fmt.Errorf("%q is no size, such as 512MiB or 2GiB", text)
	}
	*b = byteSize(size)
	return nil
}

func (c *exploreCommand) Validate() error {
	if c.Timeout <= 0 || c.Memory == 0 {
		return errors.New("--timeout and --memory must be above 0")
	}
	return nil
}

func (c *exploreCommand) Run(out io.Writer) error {
	config := stagetest.Config{FS: level.Disk{}, Root: filepath.ToSlash(filepath.Clean(c.Path)), Specs: c.goals()}
	search := stagetest.Search{Timeout: c.Timeout, Memory: int64(min(c.Memory, math.MaxInt64/4)), Cover: c.Cover, Plain: c.Plain}
	progress := progressLine{shownAt: time.Now()}
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		search.Progress = progress.show
	}
	result, err := stagetest.Explore(config, search)
	progress.clear()
	if err != nil {
		if c.JSON {
			out = os.Stderr
		}
		_ = printLoadError(out, c.Path, err) // the status says enough if it cannot be printed
		return exitNotLoaded
	}
	if err := c.print(out, result); err != nil {
		return err
	}
	if c.Scenarios != "" {
		if err := os.WriteFile(c.Scenarios, []byte(result.Scenarios), 0o666); err != nil {
			return err
		}
	}
	switch {
	case len(result.Findings) > 0:
		return exitFinding
	case !result.Complete:
		return exitIncomplete
	}
	return nil
}

// goals returns those of the flags. Each is named by its expression.
func (c *exploreCommand) goals() (goals []flow.Spec) {
	all := slices.Concat(c.Goal, c.Can)
	for i, text := range all {
		missable := i >= len(c.Goal)
		if slices.Index(all, text) == i {
			source := &flow.Source{Pos: flow.Pos{File: map[bool]string{false: "--goal", true: "--can"}[missable]}}
			goals = append(goals, flow.Goal{Name: text, Reach: flow.Expr(text), Missable: missable, Source: source})
		}
	}
	return goals
}

func (c *exploreCommand) print(out io.Writer, result *flow.Exploration) error {
	if !c.JSON {
		_, err := fmt.Fprintln(out, result)
		return err
	}
	object := struct {
		*flow.Exploration
		NotReached []string `json:"not_reached,omitempty"`
	}{Exploration: result}
	if result.Coverage != nil {
		for _, spot := range result.Coverage.Unreached {
			object.NotReached = append(object.NotReached, spot.String())
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object)
}

// progressLine is one line of a terminal that is written over.
type progressLine struct {
	shownAt time.Time
	visible bool
}

func (p *progressLine) show(subject string, states int) {
	if time.Since(p.shownAt) >= 200*time.Millisecond {
		p.shownAt, p.visible = time.Now(), true
		fmt.Fprintf(os.Stderr, "\r\x1b[Kexploring %.40q: %s states", subject, humanize.Comma(int64(states)))
	}
}

func (p *progressLine) clear() {
	if p.visible {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
