package director

import (
	"reflect"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// New makes the director of a program whose globals are declared, and adds its verbs to a table.
// Declare each sequence, then Compile each, and then Link.
func New(p *core.Program, table tree.Verbs, game *Game) *Director {
	d := &Director{
		game: game, parts: map[int32]*part{}, shapes: map[cinematics.Easing]shape{},
		requested: p.NewTopic(), playing: p.NewTopic(), staged: p.NewTopic(),
	}
	d.hooks = hooks{bind: d.bind, start: d.start, key: d.runKey, link: d.linkPart, openPart: d.openPart, finish: d.finish}
	p.Director = d
	d.addCommands(p.Commands)
	d.Dialogue = dialogue.New(p, table, &game.Translator)
	tree.Register(table, "playback", tree.Changes, d.playback)
	return d
}

// Declare adds a sequence's roles to the inputs of its script.
func (d *Director) Declare(env *expr.Env, script *core.Script, spec *cinematics.Sequence) {
	seq := &sequence{script: script, ambient: spec.Ambient, freeze: spec.Freeze, skippable: !spec.Unskippable, loop: spec.Loop}
	seq.roster = env.Program.NewTopic()
	*dense.At(&d.sequences, script.Index), script.Survives = seq, !spec.Ambient
	input := func(name string, optional bool, pos flow.Pos) *core.Variable {
		v := script.Locals.Add(&core.Variable{Name: name, Type: flow.TypeEntity, Home: core.InRun, Optional: optional, Pos: pos})
		script.AddInput(v)
		return v
	}
	for _, r := range spec.Roles {
		pos := r.Source.Head()
		if env.CheckIdentifier("a role", r.Name, pos) && script.Locals.Find(r.Name) != nil {
			env.Errorf(flow.CodeDuplicateName, pos, "%s already has a role, an input or a variable called %s", script.Name, r.Name)
		}
		seq.roles = append(seq.roles, role{variable: input(r.Name, !required(r), pos)})
	}
	if seq.instigator = script.Locals.Find(tree.Instigator); seq.instigator == nil {
		seq.instigator = input(tree.Instigator, true, script.Place.Pos)
	} else if seq.instigator.Type != flow.TypeEntity {
		env.Errorf(flow.CodeBadName, seq.instigator.Pos, "in a sequence, instigator is the entity that set it off")
	}
}

func required(r cinematics.Role) bool { return strings.TrimSpace(string(r.Entity)) == "required" }

// compiler compiles one sequence.
type compiler struct {
	*tree.Builder
	d   *Director
	seq *sequence
}

// Compile compiles a declared sequence, with a builder at its script's place.
func (d *Director) Compile(b *tree.Builder, spec *cinematics.Sequence) {
	c, src := &compiler{b, d, d.sequences[b.Place.Script.Index]}, spec.Source
	seq := c.seq
	c.steps()
	seq.length = -1
	if spec.Length != "" {
		seq.length = c.time(spec.Length, src.At("length"))
	}
	seq.blendIn, seq.blendOut = c.time(spec.Blend.In, src.At("blend", "in")), c.time(spec.Blend.Out, src.At("blend", "out"))
	if why := seq.objection(Loop, flow.Int(int64(spec.Loop))); why != "" {
		c.Errorf(flow.CodeBadValue, src.At("loop").Head(), "%s", why)
	}
	if spec.Ambient && spec.Freeze {
		c.Errorf(flow.CodeBadValue, src.At("freeze").Head(), "only a cutscene can freeze other scripts, and %s is ambient", spec.Name)
	}
	for i, r := range spec.Roles {
		c.role(&seq.roles[i], r)
	}
	for _, track := range spec.Tracks {
		if value := reflect.Indirect(reflect.ValueOf(track)); value.IsValid() {
			c.track(value.Interface().(cinematics.Track))
		}
	}
}

// steps makes the steps at which a root stands, and the variables of the playhead.
func (c *compiler) steps() {
	d, seq, place := c.d, c.seq, c.Place
	body := &core.Block{Place: place, Frame: &core.Layout{}}
	step := func(part string) *core.Step {
		s := c.Program.NewStep(body, place, part)
		s.Begin, s.Describe, s.Repair = d.request, d.describe, d.mend
		return s
	}
	seq.queued, seq.playing, seq.nested = step("queued"), step("playing"), step("nested")
	seq.queued.Restore, seq.playing.Restore = d.listen, d.listen
	for _, s := range []*core.Step{seq.playing, seq.nested} {
		s.Joined, s.Cancel = d.joined, d.cancelled
	}
	body.Entry, seq.script.Body, seq.script.InitAdded = seq.queued, body, seq.amend

	seq.head = seq.script.Locals.Len()
	for f, name := range fieldNames() {
		switch v := c.local(name, flow.TypeInt); field(f) {
		case fieldTime, fieldClock, fieldSeek, fieldBegan:
			v.Time = true
		case fieldSpeed:
			v.Initial = flow.Int(core.SubTicks)
		case fieldLoop:
			v.Initial = flow.Int(int64(seq.loop))
		case fieldTrigger, fieldErrata:
			v.Type = flow.TypeText
		}
	}
}

// at returns a compiler at a new child of the place.
func (c *compiler) at(kind, text string, src *flow.Source) *compiler {
	place := c.Place.Add(kind, "", src.Start())
	place.Text = text
	return &compiler{c.At(place), c.d, c.seq}
}

func (c *compiler) local(name string, typ flow.Type) *core.Variable {
	return c.seq.script.Locals.Add(&core.Variable{Name: name, Place: c.Place, Type: typ, Home: core.InRun, Pos: c.Place.Pos})
}

// time compiles a duration that is known at load, or 0 for one that is left out.
func (c *compiler) time(text flow.Expr, src *flow.Source) int64 {
	if text == "" {
		return 0
	}
	return c.Program.Ticks(c.Literal(text, flow.TypeDuration, src).Float()) * core.SubTicks
}

// operand makes an expression one that is read at the start.
func (c *compiler) operand(name string, x expr.Expr) operand {
	if x.IsConstant() || !x.OK() {
		return operand{fixed: x.Constant}
	}
	return c.capture(name, x.Type, x.Value())
}

func (c *compiler) capture(name string, typ flow.Type, read evaluate) operand {
	v := c.local(name, typ)
	c.seq.captures = append(c.seq.captures, capture{v, read, c.Place})
	return operand{kept: v}
}

func (c *compiler) field(key string, text flow.Expr, typ flow.Type, src *flow.Source) operand {
	return c.operand(key, c.Scope.Field(text, typ, src.At(key)))
}

// actor compiles an entity field. A role needs no capture.
func (c *compiler) actor(key string, text flow.Expr, src *flow.Source) operand {
	for _, r := range c.seq.roles {
		if r.variable.Name == strings.TrimSpace(string(text)) {
			return operand{kept: r.variable}
		}
	}
	return c.field(key, text, flow.TypeEntity, src)
}

func (c *compiler) role(r *role, spec cinematics.Role) {
	c = c.at("role", spec.Name, spec.Source)
	r.place = c.Place
	src, text := spec.Source, strings.TrimSpace(string(spec.Entity))
	switch name := c.Program.Names.Find(text); {
	case spec.Spawn != "":
		template := expr.Find(&c.Scope, &c.Program.Prefabs, "prefab", spec.Spawn, src.At("spawn").Start())
		r.spawn = &spawning{template, verbs.Pose(c.Builder, spec.At, spec.Rotation, src), c.local("spawned", flow.TypeEntity)}
		r.spawn.made.Owned = true
	case required(spec) || text == tree.Instigator && spec.Name == text:
	case text == spec.Name && name != nil:
		r.find = func(e *core.Engine) flow.Value { return flow.Ref(e.EntityWithName(name)) }
	case text == spec.Name:
		c.Unknown(src.At("entity").Start(), "entity", text, c.Program.Names.Names)
	default:
		r.find = c.Scope.Field(spec.Entity, flow.TypeEntity, src.At("entity")).Value()
	}
}

func findSequence(s *expr.Scope, name string, pos flow.Pos) *core.Script {
	script := expr.Find(s, &s.Program.Scripts, "sequence", name, pos)
	if script != nil && script.Kind != flow.KindSequence {
		s.Errorf(flow.CodeTypeMismatch, pos, "%s is a %s, and a sequence is needed here", name, script.Kind)
		return nil
	}
	return script
}
