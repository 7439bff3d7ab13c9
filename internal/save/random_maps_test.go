package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// looting has chests that pay once each. Those with odd numbers then go, and the others remember it.
const looting = `
levels: {cave: cave.tmx}
start: [cave]
events: {Go: {}}
prefabs: {Chest: {variables: {number: 0, open: false}, scripts: [Loot]}}
trees:
  Loot:
    do:
      - wait_for: Go
      - if: not self.open
        then: [{set: {self.open: self.number % 2 == 0}}, {log: "${self.number}"}, {if: not self.open, then: {despawn: self}}]
`

type mapChest struct {
	id, x int
	name  string
}

func lootingWith(chests []mapChest) fstest.MapFS {
	objects := ""
	for _, c := range chests {
		objects += fmt.Sprintf(`<object id="%d" name="%s" type="Chest" x="%d" y="0"><properties><property name="number" type="int" value="%[1]d"/></properties><point/></object>`, c.id, c.name, c.x)
	}
	project := files(looting)
	project["cave.tmx"] = &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>` + objects + `</objectgroup></map>`)}
	return project
}

func TestAfterRandomPatchesToAMapEachChestPaysOnce(t *testing.T) {
	for seed := range uint64(*forgeries / 5) {
		r, chests, lastID := rand.New(rand.NewPCG(seed, 15)), []mapChest{{1, 0, "a"}, {2, 0, "b"}, {3, 0, ""}}, 3
		open := func() *stagetest.World {
			w, err := stagetest.New(stagetest.Config{FS: lootingWith(chests), Root: "game.yaml", Options: plugin.Options{Quiet: true}})
			must(t, err)
			return w
		}
		w, history := open(), fmt.Sprintln(chests)
		var paid []string
		play := func() {
			must(t, w.Stage.LoadLevel("cave"), w.Tick(2), w.Stage.Emit("Go"), w.Tick(r.IntN(3)))
			if r.IntN(2) == 0 {
				must(t, w.Stage.UnloadLevel("cave"), w.Tick(r.IntN(2)))
			}
			paid = append(paid, w.TakeLog()...)
		}
		for range 4 {
			if r.IntN(4) > 0 {
				play()
			}
			// A new object that takes the name of one which the same patch deletes is that one, drawn again.
			edits := r.IntN(4)
			if edits == 0 && len(chests) > 1 {
				chests = chests[1:]
			}
			for range edits {
				c, other := &chests[r.IntN(len(chests))], &chests[r.IntN(len(chests))]
				switch r.IntN(5) {
				case 0:
					c.name, other.name = other.name, c.name
				case 1:
					c.name = []string{"", "a", "b", "c"}[r.IntN(4)]
				case 2:
					*c, *other = *other, *c
				case 3:
					lastID++
					chests = slices.Insert(chests, r.IntN(len(chests)), mapChest{lastID, c.x, c.name})
				default:
					c.x += 16
				}
			}
			history += fmt.Sprintln("tick", w.Stage.Tick(), paid, chests)
			if seed%2 == 0 {
				must(t, w.Stage.Reload(lootingWith(chests), "game.yaml"))
				continue
			}
			data := saved(t, w.Stage)
			w = open()
			must(t, w.Stage.Restore(data))
		}
		play()
		must(t, w.Tick(1))
		paid = append(paid, w.TakeLog()...)
		unpaid := slices.ContainsFunc(chests, func(c mapChest) bool { return !slices.Contains(paid, flow.Int(int64(c.id)).String()) })
		if unpaid || repeatedEffect(paid) != "" || w.Diagnostics.Err() != nil {
			t.Errorf("seed %d has paid %v\n%s%v", seed, paid, history, w.Diagnostics)
		}
	}
}
