package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Source is a state to make an Image of.
type Source struct {
	Program  *core.Program
	State    *core.State
	World    *host.State
	Outlines *Outlines
	// Tuning makes scripts' variables that still have their first values follow an edit of those, as entities' always
	// do. That suits a hot reload. In a player's save, gold that is 0 again is no first value.
	Tuning bool
}

type capturer struct {
	*core.Engine // only to read the state with
	image        *Image
	tuning       bool

	outlines  *Outlines
	noScript  *scriptIndex // for the variables of no script
	scripts   map[int32]capturedScript
	templates []int                            // by index in the program: the reference in the image
	presets   []map[*core.Variable]core.Preset // of each template of the image
	runs      []int                            // by index in the state: the reference in the image
	threads   []int
	events    []int
	timers    []core.Timer // by thread
	kept      slab[Variable]
}

type capturedScript struct {
	*scriptIndex
	ref int
}

// Capture returns the image of a state that is between ticks.
func Capture(from Source) *Image {
	e := core.NewReader(from.Program, from.State)
	c := &capturer{
		Engine: e, tuning: from.Tuning, outlines: from.Outlines, noScript: newScriptIndex(nil), scripts: map[int32]capturedScript{}, templates: make([]int, len(e.Program.Templates)),
		runs: make([]int, e.Runs.Last()+1), threads: make([]int, e.Threads.Last()+1), events: make([]int, e.Events.Last()+1),
		image: &Image{
			Format: Version, TickRate: e.Program.Settings.TickRate, Tick: e.Tick, Clocks: e.Clocks, TickLength: e.TickLength, Paused: e.Paused,
			Seed: e.Seed, Random: e.Runs.At(0).Random, Renames: e.Program.Renames,
			EntitySerial: e.EntitySerial, RunSerial: e.RunSerial, Tickets: e.Tickets, Reserved: e.Reserved,
			World: from.World.Renumbered(func(id flow.EntityID) flow.EntityID { return flow.EntityID(core.Serial(id)) }),
		},
	}
	c.image.Events = make([]Event, 0, e.Events.Len())
	c.image.Globals, c.image.Tags = c.variables(c.noScript, &e.Program.Globals, e.Globals), c.tags(e.Game())
	entities := e.OldestFirst()
	c.entities(entities)
	c.levels()
	c.memories()
	c.allRuns(append([]*core.Entity{e.Game()}, entities...))
	c.remembered()
	c.sequenceProgress()
	c.allScripts()
	c.objectIDs()
	c.image.Inbox, c.image.Held, c.image.Sliced = c.items(e.Inbox), c.items(e.Held), c.items(e.Sliced)
	return c.image
}

// variables leaves out those that are unset and started so, unless Script.InitAdded must know that they were there.
func (c *capturer) variables(in *scriptIndex, layout *core.Layout, values []flow.Value) []Variable {
	var keys []variableKey
	for slot, value := range values {
		v := layout.List[slot]
		if value == v.Initial && value.Type() == flow.TypeNone && !needsInit(v) {
			continue
		}
		if v.Place != nil && in == c.noScript {
			continue // it is saved with its script
		}
		if keys == nil {
			keys = in.layout(layout).keys
		}
		key, isFirstValue := keys[slot], value == v.Initial
		c.kept.add(Variable{
			Value: ValueOf(value), Name: key.name, Place: key.place, Nth: key.nth, Declared: c.tuning && isFirstValue,
			Changed: !isFirstValue && v.Home != core.InFrame && v.Home != core.InData && !core.NamesEntities(v.Type, v.Initial),
		})
	}
	return c.kept.take()
}

// slab makes many short lists, one after the other, with few allocations.
type slab[T any] struct{ open []T }

func (s *slab[T]) add(item T) {
	if len(s.open) == cap(s.open) {
		s.open = append(make([]T, 0, 2*len(s.open)+256), s.open...)
	}
	s.open = append(s.open, item)
}

// take returns what was added since the last take.
func (s *slab[T]) take() (list []T) {
	if len(s.open) > 0 {
		list, s.open = slices.Clip(s.open), s.open[len(s.open):]
	}
	return list
}

func (c *capturer) tags(entity *core.Entity) (held []string) {
	for _, tag := range c.Tags.From(core.Left, core.Index(entity.ID)) {
		if c.HoldsTag(entity, tag) {
			held = append(held, c.Program.Tags.Names[tag])
		}
	}
	slices.Sort(held)
	return held
}

func (c *capturer) entities(entities []*core.Entity) {
	spawned := make(map[flow.EntityID]bool, len(c.Spawned))
	for _, id := range c.Spawned {
		spawned[id] = true
	}
	c.image.Entities = make([]Entity, len(entities))
	for i, entity := range entities {
		saved := &c.image.Entities[i]
		*saved = Entity{
			Serial: core.Serial(entity.ID), Template: c.template(c.TemplateOf(entity)), Name: entity.Name, Level: c.levelName(entity.Level),
			Tags: c.tags(entity), Variables: c.entityVariables(entity), Spawned: spawned[entity.ID],
			Inside: c.others(&c.Inside, entity), Touching: c.others(&c.Touching, entity),
		}
		for _, f := range saved.flags() {
			*f.set = entity.Flags&f.flag != 0
		}
	}
}

func (c *capturer) levelName(level int32) string {
	if level == 0 {
		return ""
	}
	return c.Program.Levels.Names[level]
}

func (c *capturer) others(pairs *core.Relation, entity *core.Entity) (serials []uint64) {
	for _, other := range pairs.From(core.Left, core.Index(entity.ID)) {
		serials = append(serials, core.Serial(c.Entities.At(other).ID))
	}
	return serials
}

func (c *capturer) entityVariables(entity *core.Entity) []Variable {
	for edge, slot := range c.Vars.From(core.Left, core.Index(entity.ID)) {
		v, value := c.Program.EntityVars.List[slot], c.Slots.Values[c.Vars.At(edge).N]
		declared := c.presets[c.template(c.TemplateOf(entity))-1][v] == core.Preset{Variable: v, Value: value}
		c.kept.add(Variable{Name: v.Name, Value: ValueOf(value), Declared: declared})
	}
	return c.kept.take()
}

func (c *capturer) template(t *core.Template) int {
	if c.templates[t.Index] == 0 {
		c.image.Templates = append(c.image.Templates, templateOf(c.Program, t))
		c.presets = append(c.presets, presetsOf(t))
		c.templates[t.Index] = len(c.image.Templates)
	}
	return c.templates[t.Index]
}

func templateOf(p *core.Program, t *core.Template) Template {
	saved := Template{Key: t.Key, External: t.Spec.External, Disabled: t.Disabled()}
	for _, tag := range t.Tags {
		saved.Tags = append(saved.Tags, p.Tags.Names[tag])
	}
	for _, script := range t.Scripts {
		saved.Scripts = append(saved.Scripts, script.Name)
	}
	for _, preset := range t.Vars {
		saved.Variables = append(saved.Variables, preset.Variable.Name)
	}
	return saved
}

func (c *capturer) levels() {
	for i, state := range c.Levels {
		if state == (core.LevelState{}) {
			continue
		}
		level := c.Program.Levels.List[i]
		saved := Level{Name: level.Name, Loaded: state.Loaded, Started: state.Started, WantUnload: state.WantUnload, WantLoad: state.WantLoad}
		for _, script := range level.Scripts {
			saved.Start = append(saved.Start, script.Name)
		}
		for _, with := range level.Levels {
			saved.Start = append(saved.Start, with.Name)
		}
		for _, t := range level.Entities {
			if !t.Spec.External && c.templates[t.Index] == 0 {
				saved.Removed = append(saved.Removed, t.Key)
			}
		}
		c.image.Levels = append(c.image.Levels, saved)
	}
}

// needsInit reports whether a variable is worked out when its run begins, and so when an edit adds it.
func needsInit(v *core.Variable) bool {
	return v.Home == core.InRun && v.Place != nil && v.Place.Script.InitAdded != nil
}
