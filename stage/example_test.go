package stage_test

import (
	"bytes"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

// Monster is the game's own entity.
type Monster struct {
	At     flow.Vec
	Health int
	Gone   bool
}

func monsters() stage.World[*Monster] {
	return stage.World[*Monster]{
		Create:      func(string) *Monster { return &Monster{Health: 10} },
		Remove:      func(m *Monster) { m.Gone = true },
		Alive:       func(m *Monster) bool { return !m.Gone },
		Position:    func(m *Monster) (flow.Vec, bool) { return m.At, true },
		SetPosition: func(m *Monster, to flow.Vec) { m.At = to },
	}
}

func script(text string) fstest.MapFS { return fstest.MapFS{"game.yaml": {Data: []byte(text)}} }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	s := stage.New(monsters(), stage.Options[*Monster]{})
	stage.Action(s, "hurt", func(_ stage.Call[*Monster], fields struct{ Who *Monster }) flow.Status {
		fields.Who.Health--
		return flow.Done
	})
	check(s.Load(script(`
entities:
  rat: {external: true, shape: {circle: 4}}
  trap: {at: [50, 0], volume: {circle: 10}, scripts: [Trap]}
trees:
  Trap: {do: [{wait_for: Volume.Enter}, {hurt: {who: event.other}}]}
`), "game.yaml"))

	rat := &Monster{Health: 3}
	check(s.Attach("rat", rat, stage.Actor{}))
	for range 60 {
		rat.At.X++
		check(s.Update())
	}
	fmt.Println(rat.Health)
	// Output: 2
}

func ExampleStage_ReportContacts() {
	s := stage.New(monsters(), stage.Options[*Monster]{OwnCollisions: true})
	check(s.Load(script("entities: {rat: {}, cat: {}}"), "game.yaml"))
	for _, name := range []string{"Collision.Begin", "Collision.End"} {
		s.Subscribe(name, func(e stage.Event[*Monster]) { fmt.Println(e.Name, "at", s.On(e.Target).Name()) })
	}
	rat, _ := s.Named("rat")
	cat, _ := s.Named("cat")

	s.ReportContacts(stage.Contact[*Monster]{A: rat, B: cat})
	check(s.Update())
	s.ReportContacts()
	check(s.Update())
	// Output:
	// Collision.Begin at rat
	// Collision.Begin at cat
	// Collision.End at rat
	// Collision.End at cat
}

func ExampleProperty() {
	s := stage.New(monsters(), stage.Options[*Monster]{})
	stage.Property(s, "health", func(m *Monster) (int, bool) { return m.Health, true }, func(m *Monster, to int) { m.Health = to })
	check(s.Load(script("entities: {rat: {}}"), "game.yaml"))
	rat, _ := s.Named("rat")
	weak, err := s.Compile("rat.health < 5")
	check(err)

	rat.Health = 4
	fmt.Println(weak.Holds())
	// Output: true
}

func ExampleBase_AppendMissing() {
	newStage := func() *stage.Stage[*Monster] {
		s := stage.New(monsters(), stage.Options[*Monster]{})
		check(s.Load(script("prefabs: {Rat: {}}"), "game.yaml"))
		return s
	}
	var file bytes.Buffer
	old := newStage()
	check(old.Attach("", &Monster{At: flow.Vec{X: 7}}, stage.Actor{Prefab: "Rat", Key: "cellar 1"}))
	check(old.Save(&file))

	s := newStage()
	check(s.Restore(&file))
	for _, missing := range s.AppendMissing(nil) {
		rat := &Monster{}
		check(s.Attach(missing.Name(), rat, stage.Actor{Prefab: missing.Prefab, Key: missing.Key}))
		fmt.Println(missing.Key, "is back at", rat.At)
	}
	// Output: cellar 1 is back at {7 0}
}

func TestAWorldThatCannotWorkIsRefusedAtOnce(t *testing.T) {
	type id uint64
	numbered := stage.World[id]{
		Create: func(string) id { return 1 }, Remove: func(id) {}, Alive: func(id) bool { return true },
		Position: func(id) (flow.Vec, bool) { return flow.Vec{}, false }, SetPosition: func(id, flow.Vec) {},
	}
	for want, misuse := range map[string]func(){
		"stagecraft: an entity's handle must be a pointer or a named type, or every int would be an entity": func() {
			stage.New(stage.World[int]{}, stage.Options[int]{})
		},
		"stagecraft: a World needs Create, Remove, Alive, Position and SetPosition": func() {
			stage.New(stage.World[id]{}, stage.Options[id]{})
		},
		"stagecraft: a save of boss would lose its stage_test.id, which means nothing in another process; keep Subject.Serial instead": func() {
			stage.Keep(stage.New(numbered, stage.Options[id]{}), "boss", func() id { return 0 }, func(id) {})
		},
	} {
		func() {
			defer func() {
				if got := recover(); got != want {
					t.Errorf("got %v, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
