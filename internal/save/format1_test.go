package save_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const (
	format1Dir      = "../../testdata/format1"
	format1SaveTick = 75
	format1LastTick = 400
)

func format1Games() []string {
	return []string{"trees", "machines", "graphs", "cutscenes", "dialogue", "choosers", "levels", "keep"}
}

// Purse is embedded in belongings.
type Purse struct{ Coins int }

// belongings is the game's own data in the saves of format 1.
type belongings struct {
	Purse
	Items  map[string]int
	Path   [][2]float32
	Rider  *Purse
	Seal   []byte
	Motto  string `json:"motto"`
	Since  time.Time
	Played time.Duration
}

// oldGame drives one of the games in testdata/format1 as the first release did.
type oldGame struct {
	*stagetest.World
	kept belongings
	line cinematics.Line
	log  []string
}

// newOldGame loads a game, after making replacements in its script.
func newOldGame(tb testing.TB, name string, edits ...string) *oldGame {
	tb.Helper()
	project := files(edited(tb, string(format1File(tb, name+".yaml")), edits...))
	project["yard.tmx"] = files(string(format1File(tb, "yard.tmx")))["game.yaml"]
	g := &oldGame{}
	var err error
	g.World, err = stagetest.New(stagetest.Config{
		FS: project, Root: "game.yaml", Options: plugin.Options{Seed: 7, Quiet: true},
		Setup: func(w *stagetest.World) {
			w.Stage.OnLine(func(line cinematics.Line) { g.line = line })
			plugin.Keep(w.Stage, "belongings", func() belongings { return g.kept }, func(kept belongings) { g.kept = kept })
		},
	})
	must(tb, err)
	return g
}

func format1File(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(format1Dir, name))
	must(tb, err)
	return data
}

func (g *oldGame) note(text string) { g.log = append(g.log, fmt.Sprint(g.Stage.Tick(), " ", text)) }

func (g *oldGame) playTo(tb testing.TB, last int64) {
	tb.Helper()
	for g.Stage.Tick() < last {
		tick := g.Stage.Tick()
		if tick == 10 {
			g.kept = belongings{
				Purse: Purse{9}, Items: map[string]int{"herb": 2, "key": 1}, Path: [][2]float32{{1, 2.5}}, Rider: &Purse{-4},
				Seal: []byte{1, 2}, Motto: "onwards", Since: time.Date(2020, 2, 3, 4, 5, 6, 7, time.UTC), Played: time.Hour,
			}
		}
		if tick%40 == 39 {
			must(tb, g.Stage.Emit("Go"))
		}
		if g.line.ID != 0 && tick%50 == 49 {
			g.note(fmt.Sprintf("%s: %s %q", g.line.Who, g.line.Text, g.line.Choices))
			g.Stage.Answer(0)
		}
		must(tb, g.Tick(1))
		for _, text := range g.TakeLog() {
			g.note(text)
		}
	}
	if last == format1LastTick {
		k := g.kept
		g.note(fmt.Sprint("kept: ", k.Coins, k.Items, k.Path, k.Rider, k.Seal, k.Motto, k.Since.UTC(), k.Played)) //nolint:staticcheck // the logs have the seal as numbers
	}
}

// oldLog returns the lines that the first release noted after a tick.
func oldLog(tb testing.TB, name string, after int) (lines []string) {
	for line := range strings.Lines(string(format1File(tb, name+".log"))) {
		var tick int
		_, err := fmt.Sscan(line, &tick)
		must(tb, err)
		if tick > after {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func TestASaveOfFormat1GoesOnAsItDidInTheFirstRelease(t *testing.T) {
	for _, name := range format1Games() {
		t.Run(name, func(t *testing.T) {
			g := newOldGame(t, name)
			g.Diagnostics = nil
			must(t, g.Stage.Restore(bytes.NewReader(format1File(t, name+".save"))))
			g.playTo(t, format1LastTick)
			if diff := cmp.Diff(oldLog(t, name, format1SaveTick), g.log); diff != "" || len(g.Diagnostics) > 0 {
				t.Error(diff, g.Diagnostics)
			}
		})
	}
}

func TestARecordingOfFormat1PlaysToItsEnd(t *testing.T) {
	for _, name := range format1Games() {
		t.Run(name, func(t *testing.T) {
			var log []string
			result, err := plugin.Replay(bytes.NewReader(format1File(t, name+".recording")), plugin.ReplayOptions{
				Log: func(tick int64, line string) { log = append(log, fmt.Sprint(tick, " ", line)) },
			})
			must(t, err)
			// The lines with a colon are the driver's own notes, which no recording has.
			want := slices.DeleteFunc(oldLog(t, name, 0), func(line string) bool { return strings.Contains(line, ":") })
			if diff := cmp.Diff(want, log, cmpopts.EquateEmpty()); diff != "" || result.Ticks != format1LastTick {
				t.Error(result.Ticks, diff)
			}
		})
	}
}
