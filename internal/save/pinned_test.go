package save_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/plugin"
)

var update = flag.Bool("update", false, "pin the hash anew")

// savedTick is in the middle of the trial, with a line up.
const savedTick = 385

func councilLog() []string {
	return []string{"dong", "intro", "guard: stars", "guard: intro", "dong", "pardon after 3 coins, at 397", "dong", "trial", "short", "dong"}
}

// The hash covers every tick. `make determinism` holds it on other builds too.
func TestTheCouncilHasItsPinnedHash(t *testing.T) {
	c, sum := newCouncil(t), digest.Sum(0)
	hashes := c.play(t, councilTicks, nil)
	for _, hash := range hashes {
		sum = sum.Add(hash)
	}
	if diff := cmp.Diff(councilLog(), c.Log); diff != "" {
		t.Error(diff)
	}
	path, got := filepath.Join(councilDir, "hash.txt"), fmt.Sprintf("%016x", uint64(sum))
	if *update {
		must(t, os.WriteFile(path, []byte(got+"\n"), 0o644))
	}
	if pinned, err := os.ReadFile(path); string(bytes.TrimSpace(pinned)) != got {
		t.Errorf("the hash is %s, not %q (%v); if scripts are meant to keep other state now, pin it with -update", got, pinned, err)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(hashes)))) != councilTicks {
		t.Error("two ticks have the same hash")
	}
}

func TestNoKindOfRestoreChangesTheCouncil(t *testing.T) {
	plain := newCouncil(t)
	want := plain.play(t, councilTicks, nil)
	var snapshot plugin.Snapshot
	for name, restore := range map[string]func(*testing.T, *council){
		"a save into a fresh world": func(t *testing.T, c *council) { must(t, c.SaveAndRestore()) },
		"a save into the same":      func(t *testing.T, c *council) { must(t, c.Stage.Restore(saved(t, c.Stage))) },
		"a snapshot":                func(t *testing.T, c *council) { must(t, c.Stage.Snapshot(&snapshot), c.Stage.Rewind(&snapshot)) },
		"a reload": func(t *testing.T, c *council) {
			if c.Stage.Tick()%5 == 0 {
				must(t, c.Stage.Reload(os.DirFS(councilDir), "council.yaml", councilSpecs()...))
			}
		},
		"a rollback of ten ticks": func(t *testing.T, c *council) {
			if c.Stage.Tick()%7 == 0 {
				log := len(c.Log)
				must(t, c.Stage.Snapshot(&snapshot))
				c.play(t, c.Stage.Tick()+10, nil)
				must(t, c.Stage.Rewind(&snapshot))
				c.Log = c.Log[:log]
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCouncil(t)
			sameHashes(t, c.play(t, councilTicks, func() { restore(t, c) }), want)
			if diff := cmp.Diff(plain.Log, c.Log) + cmp.Diff(plain.diary, c.diary); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func sameHashes(t *testing.T, got, want []uint64) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("the hashes differ from tick %d of %d on", i+1, len(want))
		}
	}
}

func saved(tb testing.TB, stage *plugin.Stage) *bytes.Buffer {
	tb.Helper()
	var data bytes.Buffer
	must(tb, stage.Save(&data))
	return &data
}

func TestEqualStatesGiveEqualSaves(t *testing.T) {
	c := newCouncil(t)
	c.play(t, savedTick, nil)
	first := saved(t, c.Stage).Bytes()
	must(t, c.SaveAndRestore())
	if !bytes.Equal(first, saved(t, c.Stage).Bytes()) {
		t.Error("a save of a restored game differs from the one that it came from")
	}
}

func checkedIn(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(councilDir, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatal("no", pattern, err)
	}
	return paths
}

// The files of a released version are never written again: each later one must open them all.
func TestTheCheckedInFilesOpen(t *testing.T) {
	plain := newCouncil(t)
	plain.play(t, savedTick, nil)
	plain.TakeLog()
	want := plain.play(t, councilTicks, nil)
	for _, path := range checkedIn(t, "*.save") {
		c := newCouncil(t)
		must(t, c.Stage.RestoreFile(path))
		sameHashes(t, c.play(t, councilTicks, nil), want)
		if diff := cmp.Diff(plain.Log, c.Log) + cmp.Diff(plain.diary, c.diary); diff != "" {
			t.Error(path, diff)
		}
	}
	for _, path := range checkedIn(t, "*.recording") {
		data, err := os.ReadFile(path)
		must(t, err)
		result, log := replayed(t, data)
		if diff := cmp.Diff(councilLog(), log); diff != "" || result.Ticks != councilTicks || result.Hash != plain.Stage.Hash() {
			t.Error(path, result.Ticks, diff)
		}
	}
}

func replayed(t *testing.T, recording []byte) (result plugin.Replayed, log []string) {
	t.Helper()
	result, err := plugin.Replay(bytes.NewReader(recording), plugin.ReplayOptions{Log: func(_ int64, line string) { log = append(log, line) }})
	must(t, err)
	return result, log
}
