package plugin_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type item string // the project declares its members

type season int // the game declares its members

func (s season) String() string { return [...]string{"summer", "winter", "monsoon"}[s] }

func ExampleEnum() {
	type Element string
	const script = `
trees:
  Spell: {do: {cast: {elements: [fire, ice]}}}
start: Spell`
	w, _ := stagetest.New(scriptConfig(script, func(s *plugin.Stage) {
		plugin.Enum[Element](s, "Element", "fire", "ice")
		plugin.Action(s, "cast", func(_ plugin.Call, spell struct {
			Elements []Element `script:",required"`
		}) flow.Status {
			fmt.Println(spell.Elements)
			return flow.Done
		})
	}))
	_ = w.Tick(1)
	// Output: [fire ice]
}

const market = `
enums:
  Item: [herb, key, sword]
variables:
  bag: {type: list of Item, value: [sword, herb]}
  held: {type: Item, value: herb}
  now: {type: Season}
events:
  Found: {what: {type: Item, required: true}}
entities: {ann: {}, bob: {}}
trees:
  Trade:
    do:
      - repeat: 2
        do: {offer: {goods: [sword, key], buyers: [bob, ann], until: winter}}
      - set: {bag: "sorted(append(bag, 'key'))", now: "${next('summer')}"}
      - log: ${bag} ${now}
  Rains: {do: {log: "${next('winter')}"}}
`

func registerMarket(t *testing.T) func(*plugin.Stage) {
	return func(s *plugin.Stage) {
		plugin.Enum[item](s, "Item")
		plugin.Enum(s, "Season", season(0), season(1))
		plugin.Function(s, "next", func(p struct{ After season }) season { return p.After + 1 })
		plugin.Function(s, "sorted", func(p struct{ Items []item }) []item { slices.Sort(p.Items); return p.Items })
		plugin.Action(s, "offer", func(_ plugin.Call, p struct {
			Goods  []item `script:",required"`
			Buyers []ecs.Entity
			Until  season
		}) flow.Status {
			if got := fmt.Sprint(p.Goods, p.Until, " ", s.On(p.Buyers[0]).Name()); got != "[sword key] winter bob" {
				t.Errorf("offer got %s", got)
			}
			clear(p.Goods) // the next call must not see this
			return flow.Done
		})
	}
}

// replayed runs play under a recording, and returns what a replay of that logs.
func replayed(t *testing.T, w *stagetest.World, play func()) (log []string) {
	t.Helper()
	var file bytes.Buffer
	recording, err := w.Stage.Record(&file)
	succeeds(t, err)
	play()
	succeeds(t, recording.Stop())
	_, err = plugin.Replay(&file, plugin.ReplayOptions{Log: func(_ int64, line string) { log = append(log, line) }})
	succeeds(t, err)
	return log
}

func TestTheGameTakesAndGivesListsAndEnums(t *testing.T) {
	w := scripted(t, market, registerMarket(t))
	again := replayed(t, w, func() {
		succeeds(t, w.Stage.Set("bag", w.Stage.Get("bag").Append(flow.Text("herb"))))
		_, err := w.Stage.Launch("Trade")
		succeeds(t, err, w.Tick(2))
	})
	const want = "[herb, herb, key, sword] winter"
	logged(t, w, want)
	if !slices.Equal(again, []string{want}) {
		t.Errorf("the replay logs %q", again)
	}
	_, err := w.Stage.Launch("Rains")
	succeeds(t, err, w.Tick(1))
	reportedAs(t, w, "bad-value", "next returned monsoon")
}

type shopping struct {
	Basket  []item
	resumed *[]item
}

func (s *shopping) Start(plugin.Call) flow.Status {
	s.Basket = append(s.Basket, "key")
	return flow.Waiting
}

func (s *shopping) Resume(plugin.Call) flow.Status {
	*s.resumed = s.Basket
	return flow.Waiting
}

func TestAWaitingCallKeepsItsSlices(t *testing.T) {
	const script = `
enums: {Item: [herb, key]}
trees:
  Errand: {do: {shop: {basket: [herb]}}}
start: Errand`
	var resumed []item
	w := scripted(t, script, func(s *plugin.Stage) {
		plugin.Enum[item](s, "Item")
		plugin.ActionType(s, "shop", shopping{resumed: &resumed})
	})
	succeeds(t, w.Tick(1), w.SaveAndRestore())
	if !slices.Equal(resumed, []item{"herb", "key"}) {
		t.Errorf("the basket holds %q", resumed)
	}
}

func TestWhatGoGivesIsChecked(t *testing.T) {
	s := scripted(t, market, registerMarket(t)).Stage
	tooLong := flow.List(flow.TypeText, slices.Repeat([]flow.Value{flow.Text("key")}, flow.MaxListLen+1)...)
	for want, err := range map[string]error{
		`no member "axe"`:      s.Set("held", flow.Text("axe")),
		`no member "bow"`:      s.Set("bag", flow.List(flow.TypeText, flow.Text("key"), flow.Text("bow"))),
		"not list of int":      s.Set("bag", flow.List(flow.TypeInt, flow.Int(1))),
		"a list may have":      s.Set("bag", tooLong),
		`no member "cup"`:      s.Emit("Found", flow.Arg{Name: "what", Value: flow.Text("cup")}),
		"needs the field what": s.Emit("Found"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
	if got := fmt.Sprint(s.Get("bag"), s.Get("held")); got != "[sword, herb] herb" {
		t.Errorf("the variables have become %s", got)
	}
}

func TestTheGamesDeclarationsStandInForIt(t *testing.T) {
	var declarations strings.Builder
	succeeds(t, scripted(t, market, registerMarket(t)).Stage.WriteDeclarations(&declarations))
	project := declarations.String() + "---\n" + market
	scripted(t, project, nil)
	scripted(t, project, registerMarket(t))
	_, err := stagetest.New(scriptConfig(project+"  Empty: {do: {offer: {until: winter}}}\n", nil))
	if err == nil || !strings.Contains(err.Error(), "goods (list of Item) is required") {
		t.Errorf("a step without a required field gives %v", err)
	}
}

func TestASaveOutlivesEditsOfAnEnum(t *testing.T) {
	const script = `
enums: {Item: %s}
variables:
  bag: {type: list of Item, value: []}
  held: {type: Item, value: herb}
  worn: {type: Item, value: herb}
trees:
  Show:
    do:
      - each: {in: bag}
        as: thing
        do: [{wait: 1s}, {log: "${thing}"}]
`
	before := scripted(t, fmt.Sprintf(script, "[herb, key, sword]"), nil)
	bag := flow.List(flow.TypeText, flow.Text("key"), flow.Text("sword"), flow.Text("key"), flow.Text("herb"))
	succeeds(t, before.Stage.Set("bag", bag), before.Stage.Set("held", flow.Text("key")), before.Stage.Set("worn", flow.Text("sword")))
	_, err := before.Stage.Launch("Show")
	var saved bytes.Buffer
	succeeds(t, err, before.Tick(90), before.Stage.Save(&saved))
	logged(t, before, "key")

	after := scripted(t, fmt.Sprintf(script, "[axe, sword, herb]"), nil)
	succeeds(t, after.Stage.Restore(&saved), after.Tick(200))
	if got := fmt.Sprint(after.Stage.Get("bag"), after.Stage.Get("held"), after.Stage.Get("worn")); got != "[sword, herb] herb sword" {
		t.Errorf("the variables are %s", got)
	}
	logged(t, after, "sword", "herb")
	reportedAs(t, after, "value-dropped", "bag has lost [key, key]")
	reportedAs(t, after, "value-dropped", "held was key")
}

func TestScriptsReadAndSetTheGamesProperties(t *testing.T) {
	type health struct{ Points int }
	const script = `
entities: {boss: {}, rock: {}}
trees:
  Fight:
    do:
      - set: {boss.hp: boss.hp * 2}
      - wait_until: boss.hp <= 20
      - log: ${boss.hp} ${has(rock.hp)}
      - set: {rock.hp: 1}
`
	w := scripted(t, script, func(s *plugin.Stage) { plugin.Property(s, "hp", func(h *health) *int { return &h.Points }) })
	boss, _ := w.Stage.Named("boss")
	id := ecs.ComponentID[health](w.ECS)
	w.ECS.Add(boss, id)
	points := func() *int { return &(*health)(w.ECS.Get(boss, id)).Points }
	*points() = 30
	again := replayed(t, w, func() {
		_, err := w.Stage.Launch("Fight")
		succeeds(t, err, w.Tick(3))
		logged(t, w)
		if *points() != 60 {
			t.Errorf("the boss has %d points", *points())
		}
		*points() = 15
		succeeds(t, w.Tick(1))
	})
	logged(t, w, "15 false")
	reportedAs(t, w, "bad-value", "rock does not have the property hp")
	if !slices.Equal(again, []string{"15 false"}) {
		t.Errorf("the replay logs %q", again)
	}
}
