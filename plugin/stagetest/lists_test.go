package stagetest_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func oneScript(text string) fstest.MapFS { return fstest.MapFS{"game.yaml": {Data: []byte(text)}} }

func TestListsThatGoThroughTheSameContentsAllocateNothing(t *testing.T) {
	w, err := stagetest.New(stagetest.Config{Root: ".", FS: oneScript(`
enums: {Item: [herb, key]}
variables:
  bag: {type: list of Item, value: [key]}
  pair: {type: list of int, value: []}
start: Trade
trees:
  Trade:
    do:
      while: true
      do:
        - repeat: 3
          as: round
          do: {set: {bag: "append(bag, 'herb')", pair: [round, len(bag)]}}
        - each: {in: [1, 2, 3]}
          do: {set: {bag: "without(bag, 'herb')"}}
        - wait: 0s
`)})
	if err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(20, func() { err = w.Stage.Update() })
	pair := w.Stage.Get("pair")
	if err != nil || allocations != 0 || pair != flow.List(flow.TypeInt, flow.Int(2), flow.Int(4)) {
		t.Errorf("a frame allocates %v times, and leaves %v, %v", allocations, pair, err)
	}
}

// The types of enums are numbered in one table for the whole process.
func TestStagesWithDifferentEnumsOfOneNameDoNotMix(t *testing.T) {
	for game := range 4 {
		t.Run(fmt.Sprint(game), func(t *testing.T) {
			t.Parallel()
			own, others := fmt.Sprint("own", game), fmt.Sprint("own", (game+1)%4)
			project := func(edit int) fstest.MapFS {
				return oneScript(fmt.Sprintf("enums: {Item: [new%d, %s]}\nvariables: {held: {type: Item, value: %[2]s}}", edit, own))
			}
			w, err := stagetest.New(stagetest.Config{Root: ".", FS: project(0)})
			if err != nil {
				t.Fatal(err)
			}
			for edit := 1; edit <= 50; edit++ {
				if err := w.Stage.Reload(project(edit), "."); err != nil {
					t.Fatal(err)
				}
				var taken []string
				for _, member := range []string{others, fmt.Sprint("new", edit-1), fmt.Sprint("new", edit), own} {
					if w.Stage.Set("held", flow.Text(member)) == nil {
						taken = append(taken, member)
					}
				}
				if !slices.Equal(taken, []string{fmt.Sprint("new", edit), own}) {
					t.Fatalf("after edit %d it takes %q", edit, taken)
				}
			}
		})
	}
}
