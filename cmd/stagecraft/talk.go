package main

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type talkCommand struct {
	Path     string            `arg:"" help:"A script file, or a folder of them."`
	Node     string            `arg:"" optional:"" default:"Start" help:"The node, or any other script, to begin with."`
	Set      map[string]string `placeholder:"NAME=VALUE" mapsep:"none" help:"Give a variable a value first."`
	On       string            `placeholder:"ENTITY" help:"Run it on an entity, which is then self."`
	Language string            `help:"Show the lines of one of the project's .po files, such as de."`
	Seed     *uint64           `help:"Make the same random picks each time."`
}

const (
	// maxSilence is how many seconds of game time a conversation may wait between two lines.
	maxSilence = 600
	// maxUnprompted is how many lines are printed in a row, so that a conversation that never ends can be left.
	maxUnprompted = 500
)

// talk is a conversation in the terminal. Lines are printed as they come, and waits take no time.
type talk struct {
	world      *stagetest.World
	in         *bufio.Scanner
	out        io.Writer
	line       cinematics.Line // the one that is up, until it is answered
	unprompted int
}

func (c *talkCommand) Run(out io.Writer) error {
	t := &talk{in: bufio.NewScanner(os.Stdin), out: out}
	config := stagetest.Config{FS: level.Disk{}, Root: filepath.ToSlash(filepath.Clean(c.Path)), Setup: t.setUp}
	config.Options.Seed, config.Options.Quiet = rand.Uint64(), true
	if c.Seed != nil {
		config.Options.Seed = *c.Seed
	}
	config.Options.Log = func(line string) { t.print("(log: " + line + ")") }
	config.Options.Diagnostics = func(d flow.Diagnostic) { t.print(d.String()) }
	if _, err := stagetest.New(config); err != nil {
		if err := printLoadError(out, c.Path, err); err != nil {
			return err
		}
		return errReported
	}
	run, err := c.start(t.world)
	if err != nil {
		return err
	}
	return t.play(run)
}

// setUp stands in for the game: it prints each command, and has it finish at once.
func (t *talk) setUp(w *stagetest.World) {
	t.world = w
	w.Stage.OnLine(func(line cinematics.Line) { t.line = line })
	w.Stage.OnCommand(func(_ plugin.Call, command string) flow.Status {
		t.print("<<" + command + ">>")
		return flow.Done
	})
	game := &stageparts.Of(w.Stage).Game
	standIn := game.StandIn
	game.StandIn = func(site *core.CallSite) {
		standIn(site)
		start := site.Start
		site.Start = func(call core.Call, e *core.Engine) flow.Status {
			t.print(describeCall(site, e))
			start(call, e) // it gives the action's result
			return flow.Done
		}
	}
}

func describeCall(site *core.CallSite, e *core.Engine) string {
	values, words := slices.Clone(site.Values), []string{site.Action.Name}
	for i, field := range site.Dynamic {
		values[field] = e.Scratch[len(e.Scratch)-len(site.Dynamic)+i]
	}
	for _, value := range values {
		if value.IsSet() {
			words = append(words, e.Format(value))
		}
	}
	return "<<" + strings.Join(words, " ") + ">>"
}

// start launches the conversation, in place of the scripts that the project starts with.
func (c *talkCommand) start(w *stagetest.World) (*plugin.Run, error) {
	parts := stageparts.Of(w.Stage)
	program := parts.Engine.Program
	program.Levels.List[0].Scripts = nil
	for _, written := range slices.Sorted(maps.Keys(c.Set)) {
		v, err := core.Lookup(&program.Globals.Table, "variable", strings.TrimPrefix(written, "$"))
		if err != nil {
			return nil, err
		}
		value, err := parts.Linked.Evaluate(parts.Engine, flow.Expr(c.Set[written]), v.Type)
		if err == nil {
			err = w.Stage.Set(v.Name, value)
		}
		if err != nil {
			return nil, fmt.Errorf("--set %s: %w", written, err)
		}
	}
	if c.Language != "" {
		if err := w.Stage.SetLanguage(c.Language); err != nil {
			return nil, err
		}
	}
	if c.On == "" {
		return w.Stage.Launch(c.Node)
	}
	entity, found := w.Stage.Named(c.On)
	if !found {
		return nil, fmt.Errorf("there is no entity %q", c.On)
	}
	return w.Stage.On(entity).Launch(c.Node)
}

func (t *talk) play(run *plugin.Run) error {
	for silent := 0; run.Status() == flow.Waiting; silent++ {
		if err := t.world.Tick(1); err != nil {
			return err
		}
		if t.line.ID != 0 {
			if !t.answer() {
				return t.in.Err()
			}
			silent = 0
		} else if waits := run.Waits(); silent > maxSilence*t.world.Stage.TickRate() && len(waits) > 0 {
			return fmt.Errorf("%s: the conversation waits at %s, which only the game can end", waits[0].Pos, waits[0].What)
		}
	}
	if run.Status() == flow.Failed {
		return errReported
	}
	return nil
}

// answer prints the line that is up and answers it. It reports false if the player has left.
func (t *talk) answer() bool {
	line := t.line
	t.line = cinematics.Line{}
	if line.Who != "" {
		t.print(line.Who + ": " + line.Text)
	} else if line.Text != "" {
		t.print(line.Text)
	}
	for _, option := range line.Options {
		if option.Choice >= 0 {
			t.print(fmt.Sprintf("  %d) %s", option.Choice+1, option.Text))
		} else if !option.Hidden {
			t.print("  -) " + option.Text)
		}
	}
	choice, stays := t.choose(line.Choices)
	return stays && t.world.Stage.Answer(choice)
}

// choose asks until the player types the number or the words of a choice.
func (t *talk) choose(choices []string) (choice int, stays bool) {
	if len(choices) == 0 {
		t.unprompted++
		if t.unprompted == maxUnprompted {
			_, stays = t.prompt("Enter goes on, and q leaves > ")
			return 0, stays
		}
		return 0, true
	}
	for {
		typed, stays := t.prompt("> ")
		if number, err := strconv.Atoi(typed); !stays || err == nil && number >= 1 && number <= len(choices) {
			return number - 1, stays
		}
		if at := slices.IndexFunc(choices, func(words string) bool { return strings.EqualFold(words, typed) }); at >= 0 {
			return at, true
		}
		t.print(fmt.Sprintf("Type a number from 1 to %d, or q to leave.", len(choices)))
	}
}

func (t *talk) prompt(text string) (typed string, stays bool) {
	t.unprompted = 0
	fmt.Fprint(t.out, text)
	stays = t.in.Scan()
	fmt.Fprintln(t.out)
	typed = strings.TrimSpace(t.in.Text())
	return typed, stays && typed != "q"
}

// print writes a line without the control characters that a terminal would obey.
func (t *talk) print(line string) {
	fmt.Fprintln(t.out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, line))
}
