package yarn_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// game plays conversations as a game would, and keeps what it is told.
type game struct {
	*stagetest.World
	t        *testing.T
	line     cinematics.Line // the one that is up
	commands []string        // since they were last taken
	restores bool            // it saves, and restores into a fresh world, at every line
}

// project returns files in one folder. The first text is a.yarn, and a second is b.yaml.
func project(texts ...string) fs.FS {
	files := fstest.MapFS{}
	for i, text := range texts {
		files[[]string{"a.yarn", "b.yaml"}[i]] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// story writes nodes, given as titles and bodies in turn.
func story(titlesAndBodies ...string) string {
	var text strings.Builder
	for i := 0; i < len(titlesAndBodies); i += 2 {
		fmt.Fprintf(&text, "title: %s\n---\n%s\n===\n", titlesAndBodies[i], titlesAndBodies[i+1])
	}
	return text.String()
}

func load(t *testing.T, config stagetest.Config) (*game, error) {
	g, setUp := &game{t: t}, config.Setup
	config.Setup = func(w *stagetest.World) {
		w.Stage.OnLine(func(line cinematics.Line) { g.line = line })
		w.Stage.OnCommand(func(_ plugin.Call, command string) flow.Status {
			g.commands = append(g.commands, command)
			return flow.Done
		})
		addFunctions(t, w.Stage)
		if setUp != nil {
			setUp(w)
		}
	}
	var err error
	g.World, err = stagetest.New(config)
	return g, err
}

func newGame(t *testing.T, texts ...string) *game {
	t.Helper()
	g, err := load(t, stagetest.Config{FS: project(texts...), Root: "."})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// addFunctions registers those that Yarn Spinner's own cases count on.
func addFunctions(t *testing.T, s *plugin.Stage) {
	type name struct{ Name string }
	plugin.Function(s, "assert", func(p struct{ Holds bool }) bool {
		if !p.Holds {
			t.Errorf("an assertion failed: %v", s.Runs())
		}
		return p.Holds
	})
	plugin.Function(s, "add_three_operands", func(p struct{ A, B, C int }) int { return p.A + p.B + p.C })
	plugin.Function(s, "dummy_number", func(struct{}) float64 { return 1 })
	plugin.Function(s, "dummy_bool", func(struct{}) bool { return true })
	plugin.Function(s, "dummy_string", func(struct{}) string { return "string" })
	plugin.Function(s, "get_quest_status", func(name) string { return "InProgress" })
	plugin.Function(s, "set_objective_complete", func(name) bool { return true })
	plugin.Function(s, "is_objective_active", func(name) bool { return true })
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) launch(node string) {
	g.t.Helper()
	_, err := g.Stage.Launch(node)
	g.must(err)
}

// toLine ticks until a line is up, and reports false if the conversation has ended first.
func (g *game) toLine(node string) bool {
	g.t.Helper()
	for range 1000 {
		g.must(g.Tick(1))
		if g.line.ID != 0 && g.restores {
			g.line = cinematics.Line{}
			g.must(g.SaveAndRestore())
			g.must(g.Tick(1))
		}
		if g.line.ID != 0 || !g.Stage.Running(node) {
			return g.line.ID != 0
		}
	}
	g.t.Fatalf("no line comes: %v", g.Stage.Runs())
	return false
}

func (g *game) answer(choice int) {
	g.t.Helper()
	g.line = cinematics.Line{}
	if !g.Stage.Answer(choice) {
		g.t.Fatalf("the answer %d is refused", choice)
	}
}

func (g *game) words() string { return strings.TrimPrefix(g.line.Who+": "+g.line.Text, ": ") }

// finish plays a conversation that runs to its end, and returns its lines and choices. The picks count from 1.
func (g *game) finish(node string, picks ...int) (said []string) {
	g.t.Helper()
	for g.toLine(node) {
		if len(g.line.Choices) == 0 {
			said = append(said, g.words())
			g.answer(0)
			continue
		}
		said = append(said, strings.Join(g.line.Choices, " | "))
		if len(picks) == 0 {
			g.t.Fatalf("no pick is left after %q", said)
		}
		g.answer(picks[0] - 1)
		picks = picks[1:]
	}
	return said
}

func (g *game) talk(node string, picks ...int) []string {
	g.t.Helper()
	g.launch(node)
	return g.finish(node, picks...)
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
