package replay

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/save"
)

// councilTicks is how long the council's recording is.
const councilTicks = 620

func councilEntries(t *testing.T) (all []entry) {
	t.Helper()
	data, err := os.ReadFile("../../testdata/council/v1.recording")
	if err != nil {
		t.Fatal(err)
	}
	in := bytes.NewReader(data)
	_, err = save.ReadKind(in, fileKind)
	for err == nil {
		var chunk []entry
		err = save.ReadChunk(in, &chunk)
		all = append(all, chunk...)
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return all
}

func play(t *testing.T, entries []entry) (p *Player, log []string, err error) {
	t.Helper()
	var file bytes.Buffer
	if err := save.NewWriter(&file, fileKind).Write(entries); err != nil {
		t.Fatal(err)
	}
	p = &Player{Log: func(_ int64, line string) { log = append(log, line) }}
	err = p.Play(&file)
	return p, log, err
}

func withoutHashes(entries []entry) []entry {
	for i := range entries {
		entries[i].Hash = 0
	}
	return entries
}

func TestARecordingUnderOlderRulesPlaysOnAndSaysThatItDiffers(t *testing.T) {
	_, want, _ := play(t, councilEntries(t))
	if !slices.Contains(want, "pardon after 3 coins, at 397") {
		t.Fatal("the answer of the game's function is not in", want)
	}
	var moreQuestions []entry
	insideUntil := 0
	for i, e := range councilEntries(t) {
		if e.Op == opGame && i > insideUntil {
			moreQuestions = append(moreQuestions, entry{Op: opWorld})
		}
		insideUntil = max(insideUntil, i+e.Inside)
		moreQuestions = append(moreQuestions, e)
	}
	for name, entries := range map[string][]entry{"another hash": withoutHashes(councilEntries(t)), "more questions to the world": moreQuestions} {
		p, log, err := play(t, entries)
		if err != nil || p.Ticks != councilTicks || !slices.Equal(log, want) {
			t.Errorf("%s: %d ticks, %v, %q", name, p.Ticks, err, log)
		}
		if p.Differs == nil || !strings.Contains(p.Differs.Error(), "older rules, and the replay differs from tick 1 on") {
			t.Errorf("%s: %v", name, p.Differs)
		}
	}
}

func TestUnderTheSameRulesTheFirstDifferenceEndsTheReplay(t *testing.T) {
	entries := withoutHashes(councilEntries(t))
	entries[0].Checkpoint.Rules = Rules
	var differs *Divergence
	p, _, err := play(t, entries)
	if !errors.As(err, &differs) || differs.Tick != 1 || differs.OlderRules || p.Ticks != 0 {
		t.Error(p.Ticks, err)
	}
}

func TestRecordingsThatCannotBePlayedAreRefused(t *testing.T) {
	entries := councilEntries(t)
	if _, _, err := play(t, entries[1:]); !errors.Is(err, save.ErrDamaged) {
		t.Error("without its checkpoint:", err)
	}
	entries[0].Checkpoint.Rules = Rules + 1
	if _, _, err := play(t, entries); !errors.Is(err, save.ErrNewer) {
		t.Error("under later rules:", err)
	}
}

func TestStepsComeBackAsTheyWereRecorded(t *testing.T) {
	steps := flow.Steps{
		flow.If{Cond: "gold > 1", Then: flow.Steps{flow.Wait{Meta: flow.Meta{ID: "rest", When: []flow.Expr{"tired"}}, For: "2s"}}},
		flow.Call{Action: "chime", Fields: []flow.Assign{{Name: "times", Value: "3"}}},
	}
	var tree specTree
	var got flow.Steps
	data, err := save.Marshal(encodeSpec(steps))
	if err := errors.Join(err, save.Unmarshal(data, &tree)); err != nil {
		t.Fatal(err)
	}
	if err := decodeSpec(tree, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(steps, got); diff != "" {
		t.Error(diff)
	}
	if err := decodeSpec([]any{fields{"flow.Fly": fields{}}}, &got); !errors.Is(err, save.ErrNewer) {
		t.Error("a verb of a later release:", err)
	}
}
