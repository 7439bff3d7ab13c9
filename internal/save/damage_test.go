package save_test

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/plugin"
)

var forgeries = flag.Int("forgeries", 200, "how many forged saves and edits to try")

// councilSaves returns saves from all parts of the fixture.
func councilSaves(tb testing.TB) (saves [][]byte) {
	c := newCouncil(tb)
	for _, tick := range []int64{0, 20, 50, 95, 150, 215, 340, savedTick, 392, 405} {
		c.play(tb, tick, nil)
		saves = append(saves, saved(tb, c.Stage).Bytes())
	}
	return saves
}

func TestABadFileGivesItsErrorAndChangesNothing(t *testing.T) {
	c := newCouncil(t)
	c.play(t, 20, nil)
	good := saved(t, c.Stage).Bytes()
	c.play(t, 30, nil)
	hash := c.Stage.Hash()
	refused := func(what string, data []byte, wanted ...error) {
		t.Helper()
		err := c.Stage.Restore(bytes.NewReader(data), plugin.RestartAny())
		if !slices.ContainsFunc(wanted, func(want error) bool { return errors.Is(err, want) }) || c.Stage.Hash() != hash || c.diary.Ticks != 30 {
			t.Fatalf("%s: %v", what, err)
		}
	}
	for i := range good {
		refused("cut short", good[:i], save.ErrCutShort)
		flipped := bytes.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		refused("a bit flipped", flipped, plugin.ErrDamaged, plugin.ErrForeign, plugin.ErrNewer)
	}
	var recorded bytes.Buffer
	recording, err := c.Stage.Record(&recorded)
	must(t, err, recording.Stop())
	refused("a recording", recorded.Bytes(), plugin.ErrForeign)
	refused("a picture", []byte("\x89PNG\r\n\x1a\n and so on, and so on"), plugin.ErrForeign)
	refused("version 3", bytes.Replace(good, []byte("save 2"), []byte("save 3"), 1), plugin.ErrNewer)
	refused("version 10", bytes.Replace(good, []byte("save 2"), []byte("save 10"), 1), plugin.ErrNewer)
	refused("sent as text", bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")), plugin.ErrDamaged)
	refused("another project", saved(t, game(t, "variables: {a: 1, b: 2, c: 3}", 1).Stage).Bytes(), plugin.ErrForeign)
	refused("another game", forged(t, good, func(image *save.Image) { image.Game = "chess" }), plugin.ErrForeign)

	unfit := forged(t, good, func(image *save.Image) { image.Kept["diary"] = []byte("aa") })
	if err := c.Stage.Restore(bytes.NewReader(unfit)); err == nil || !strings.Contains(err.Error(), "diary") || c.Stage.Hash() != hash {
		t.Error(err)
	}
}

func TestASaveLoadsEvenIfNoNameOfItsProjectIsLeft(t *testing.T) {
	const old = "variables: {a: 0, b: 0}\nstart: [Old]\ntrees: {Old: {do: [{set: {a: 1}}, {wait: 9s}]}}"
	w := game(t, "start: [New]\ntrees: {New: {do: {log: new}}}", 0)
	must(t, w.Stage.Restore(saved(t, game(t, old, 1).Stage)), w.Tick(1))
	logged(t, w, "new")
	reported(t, w, "the variable a was 1", "the tree Old was running")
}

// forged changes a save beneath its checksum.
func forged(tb testing.TB, data []byte, change func(*save.Image)) []byte {
	image, err := save.Decode(bytes.NewReader(data))
	must(tb, err)
	change(image)
	var out bytes.Buffer
	must(tb, save.Encode(&out, image, ""))
	return out.Bytes()
}

// survive restores whatever it is given, and plays on if that is accepted.
func survive(tb testing.TB, c *council, data []byte) (accepted bool) {
	hash := c.Stage.Hash()
	if c.Stage.Restore(bytes.NewReader(data), plugin.RestartAny()) != nil {
		if c.Stage.Hash() != hash {
			tb.Fatal("a restore that failed has changed the game")
		}
		return false
	}
	for tick := range 70 {
		must(tb, c.Tick(1))
		c.Stage.Frame()
		if c.Stage.Answer(0); tick == 60 {
			c.Stage.Skip()
			c.Stage.Runs()
		}
	}
	must(tb, c.Stage.Restore(saved(tb, c.Stage), plugin.RestartAny()))
	return true
}

// parts lists all that can be set in a value.
func parts(list []reflect.Value, v reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() && v.Type().Field(i).Name != "Outline" {
				list = parts(list, v.Field(i))
			}
		}
		return list
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			list = parts(list, v.Index(i))
		}
	}
	return append(list, v)
}

func mutate(random *rand.Rand, image *save.Image) {
	all := parts(nil, reflect.ValueOf(image).Elem())
	if random.IntN(2) == 0 {
		all = parts(parts(nil, reflect.ValueOf(&image.Threads).Elem()), reflect.ValueOf(&image.Runs).Elem())
	}
	v := all[random.IntN(len(all))]
	like := slices.DeleteFunc(all, func(other reflect.Value) bool { return other.Type() != v.Type() })
	switch extreme := random.IntN(4); {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt() && extreme < 2:
		v.SetInt([]int64{-1, v.Int() + 1, v.Int() - 1, 1 << 60, math.MaxInt64, math.MinInt64}[random.IntN(6)])
	case v.CanFloat() && extreme < 2:
		v.SetFloat([]float64{math.NaN(), math.Inf(1), -1e300}[random.IntN(3)])
	case v.Kind() == reflect.Slice && v.Len() > 0 && extreme == 0:
		v.Set(reflect.Append(v, v.Index(0)))
	default:
		v.Set(like[random.IntN(len(like))])
	}
}

func TestASaveThatLiesCannotBreakTheGame(t *testing.T) {
	saves, c, accepted := councilSaves(t), newCouncil(t), 0
	for seed := range *forgeries {
		random := rand.New(rand.NewPCG(1, uint64(seed)))
		if survive(t, c, forged(t, saves[seed%len(saves)], func(image *save.Image) {
			for range 1 + random.IntN(3) {
				mutate(random, image)
			}
		})) {
			accepted++
		}
	}
	if accepted == 0 || accepted == *forgeries {
		t.Errorf("%d of %d were accepted", accepted, *forgeries)
	}
}

// FuzzRestore tries its input as a file, and as what a file with a right checksum holds.
// Its inputs are long, so run it with -fuzzminimizetime 0.
func FuzzRestore(f *testing.F) {
	for _, data := range councilSaves(f) {
		image, err := save.Decode(bytes.NewReader(data))
		must(f, err)
		plain, err := save.Marshal(image)
		must(f, err)
		f.Add(plain)
	}
	f.Add(saved(f, newCouncil(f).Stage).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		c := newCouncil(t)
		survive(t, c, data)
		var image save.Image
		var file bytes.Buffer
		if save.Unmarshal(data, &image) == nil && save.Encode(&file, &image, "") == nil {
			survive(t, c, file.Bytes())
		}
	})
}

func TestEveryIDOfTheWorldIsSavedAsASerial(t *testing.T) {
	var world host.State
	ids := func(world *host.State) []reflect.Value {
		return slices.DeleteFunc(parts(nil, reflect.ValueOf(world).Elem()), func(v reflect.Value) bool { return v.Type() != reflect.TypeFor[flow.EntityID]() })
	}
	for _, v := range parts(nil, reflect.ValueOf(&world).Elem()) {
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
	}
	for _, id := range ids(&world) {
		id.SetUint(core.MakeHandle[uint64](9, 4))
	}
	e := core.NewStateBuilder(core.NewProgram(core.DefaultSettings()))
	image := save.Capture(save.Source{Program: e.Program, State: &e.State, World: &world})
	got := ids(&image.World)
	if len(got) != len(ids(&world)) || slices.ContainsFunc(got, func(id reflect.Value) bool { return id.Uint() != 9 }) {
		t.Errorf("%+v", image.World)
	}
}

// Whatever an edit does to the scripts under a running game, the game goes on, and can be saved and restored.
func TestNoEditCanBreakTheGame(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(councilDir, "council.yaml"))
	must(t, err)
	saves, c, loaded := councilSaves(t), newCouncil(t), 0
	swaps := [][2]string{{"1", "3"}, {"2", "0.1"}, {"0.", "0.0"}, {"true", "false"}, {"wait", "log"}, {"parallel", "race"}, {"North", "East"}}
	for seed := range *forgeries / 2 {
		random, lines := rand.New(rand.NewPCG(2, uint64(seed))), strings.Split(string(text), "\n")
		for range 1 + random.IntN(3) {
			switch at := random.IntN(len(lines) - 1); random.IntN(5) {
			case 0:
				lines = slices.Delete(lines, at, at+1)
			case 1:
				lines[at], lines[at+1] = lines[at+1], lines[at]
			case 2:
				lines = slices.Insert(lines, at, lines[at])
			default:
				for _, swap := range swaps[random.IntN(len(swaps)):] {
					lines[at] = strings.Replace(lines[at], swap[0], swap[1], 1)
				}
			}
		}
		if c.Stage.Reload(files(strings.Join(lines, "\n")), "game.yaml", councilSpecs()...) != nil {
			continue
		}
		if loaded++; !survive(t, c, saves[random.IntN(len(saves))]) {
			t.Fatal("a good save was refused with the seed", seed)
		}
	}
	if at := slices.IndexFunc(c.Diagnostics, func(d flow.Diagnostic) bool { return d.Code == flow.CodePanic }); at >= 0 || loaded == 0 {
		t.Error(loaded, c.Diagnostics[max(at, 0)])
	}
}
