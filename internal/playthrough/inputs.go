package playthrough

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// opCutscene is no input of the engine's. It notes that a cutscene has begun, which a scenario can expect.
const opCutscene core.Op = "cutscene"

// namelessPlayer stands for the name of a player that has none.
const namelessPlayer = "\x00"

// input is a core.Input with names in place of ids, since ids differ from one game to the next.
type input struct {
	tick   int64
	op     core.Op
	name   string
	entity string // "" for the game
	value  flow.Value
	args   []flow.Arg
	// about is what the input concerns, for a comment: the line that is answered, or what is used, entered or touched.
	about string

	// The rest is for OpSense, and at for OpSpawn too.
	sensed   core.SensedKind
	at       flow.Vec
	byPlayer bool
}

// compareInputs sorts by time. A cutscene is noticed a tick after it has begun, so that comes first.
func compareInputs(a, b input) int {
	rank := func(in input) int {
		if in.op == opCutscene {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.tick, b.tick), rank(a)-rank(b))
}

func (r *Recorder) add(in input, tick int64) {
	if in.tick = tick; r.hasRoom(len(r.inputs)) {
		r.inputs = append(r.inputs, in)
	}
}

// note is the engine's OnInput. What the game's own code does within a tick, a scenario can only do after it.
func (r *Recorder) note(in core.Input) {
	e := r.parts.Engine
	r.follow()
	if e.Ticking {
		r.ticks = e.Tick
	}
	switch in.Op {
	case core.OpFlow:
		r.noteTick()
	case core.OpSense:
		r.noteSensed(in.Sensed)
	default:
		if noted, repeatable := r.describe(in); repeatable {
			r.add(noted, e.Tick+1)
		}
	}
}

// describe returns an input as it is noted, and whether a scenario can and need repeat it.
func (r *Recorder) describe(in core.Input) (noted input, repeatable bool) {
	e := r.parts.Engine
	noted = input{op: in.Op, name: in.Name, entity: r.nameOf(in.Entity), value: r.withNames(in.Value), at: in.Sensed.Point}
	switch in.Op {
	case dialogue.OpAnswer:
		line, choice := r.parts.Linked.Dialogue.Line(e, nil), int(in.Value.Int())
		if noted.about = line.Text; choice >= 0 && choice < len(line.Choices) {
			noted.name = line.Choices[choice]
		}
		repeatable = line.ID != 0
	case core.OpComplete, core.OpCancelled: // a scenario completes the calls of an action in order, cancelled or not
		action := e.StepOf(e.Threads.At(in.Thread)).Call.Action
		noted.op, noted.name, repeatable = core.OpComplete, action.Name, action.Waits
	case core.OpEmit:
		repeatable = e.Program.Events.Find(in.Name).Heard
	case core.OpSet:
		repeatable = in.Value.IsSet() && in.Value != r.stage.OnID(in.Entity).Get(in.Name)
	case core.OpTag:
		repeatable = in.Value.Bool() != r.stage.OnID(in.Entity).Tagged(in.Name)
	case sequence.OpSkip, core.OpLaunch, core.OpEnable, core.OpLevel, core.OpSpawn, core.OpRemove:
		repeatable = true
	}
	if !repeatable || in.Entity != 0 && noted.entity == "" {
		return noted, false
	}
	for _, arg := range in.Args {
		noted.args = append(noted.args, flow.Arg{Name: arg.Name, Value: r.withNames(arg.Value)})
	}
	return noted, true
}

// noteSensed notes where the player, or something else that no script need have moved, was when it met another entity.
func (r *Recorder) noteSensed(s core.Sensed) {
	e, player := r.parts.Engine, headless.PlayerOf(r.stage)
	if s.B == player && (s.Kind == core.SensedTouch || s.Kind == core.SensedSeparate) {
		s.A, s.B = s.B, s.A
	}
	actor, name := e.Entity(s.A), r.nameOf(s.A)
	if name == "" || s.Kind == core.SensedStay || s.Kind != core.SensedInteract && e.Locks > 0 {
		return
	}
	body := r.parts.Host.Body(s.A)
	if s.A == player || s.Kind == core.SensedInteract || actor.Flags&core.EntityExternal != 0 || body != nil && body.Kind() == flow.Dynamic {
		r.add(input{op: core.OpSense, entity: name, about: e.Label(s.B), sensed: s.Kind, at: r.parts.Host.Pose(s.A).At, byPlayer: s.A == player}, e.Tick)
	}
}

// nameOf returns what a scenario can call an entity, or "".
func (r *Recorder) nameOf(id flow.EntityID) string {
	switch entity := r.parts.Engine.Entity(id); {
	case entity == nil:
		return ""
	case entity.Name == "" && id == headless.PlayerOf(r.stage):
		return namelessPlayer
	default:
		return entity.Name
	}
}

// withNames returns a value in which each entity is replaced by its name.
func (r *Recorder) withNames(value flow.Value) flow.Value {
	switch value.Type() {
	case flow.TypeEntity:
		return flow.Text(r.parts.Engine.Label(value.Entity()))
	case flow.ListOf(flow.TypeEntity):
		return core.MapItems(value, flow.TypeText, r.withNames)
	}
	return value
}
