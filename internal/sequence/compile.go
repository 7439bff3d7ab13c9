package sequence

import (
	"reflect"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Declare adds a sequence's roles to the inputs of its script and works out its markers, so that
// other scripts can be compiled against them.
func (s *Sequencer) Declare(env *expr.Env, script *core.Script, spec *cinematics.Sequence) {
	seq := &sequence{
		script: script, ambient: spec.Ambient, freeze: spec.Freeze, skippable: !spec.Unskippable, loop: spec.Loop,
		roots: env.Program.NewTopic(),
	}
	*dense.At(&s.sequences, script.Index) = seq
	script.Survives = !spec.Ambient
	seq.declareRoles(env, spec.Roles)
	seq.declareMarkers(env, spec.Markers)
}

// compiler compiles one sequence.
type compiler struct {
	*tree.Builder
	sequencer *Sequencer
	seq       *sequence
}

// lengthOfKeys stands for a length that was left out, until Link has worked it out.
const lengthOfKeys = -1

// Compile compiles a declared sequence, with a builder at its script's place.
func (s *Sequencer) Compile(b *tree.Builder, spec *cinematics.Sequence) {
	seq, src := s.sequences[b.Place.Script.Index], spec.Source
	c := &compiler{b, s, seq}
	c.rootSteps()
	c.playheadVariables()
	seq.length = lengthOfKeys
	if spec.Length != "" {
		seq.length = c.time(spec.Length, src.At("length"))
	}
	seq.blendIn = c.time(spec.Blend.In, src.At("blend", "in"))
	seq.blendOut = c.time(spec.Blend.Out, src.At("blend", "out"))
	if why := seq.controlProblem(Loop, flow.Int(int64(spec.Loop))); why != "" {
		c.Errorf(flow.CodeBadValue, src.At("loop").Head(), "%s", why)
	}
	if spec.Ambient && spec.Freeze {
		c.Errorf(flow.CodeBadValue, src.At("freeze").Head(), "only a cutscene can freeze other scripts, and %s is ambient", spec.Name)
	}
	for i, r := range spec.Roles {
		c.role(&seq.roles[i], r)
	}
	for _, track := range spec.Tracks {
		// A game that builds a sequence in Go may give a track as a value or as a pointer.
		if value := reflect.Indirect(reflect.ValueOf(track)); value.IsValid() {
			c.track(value.Interface().(cinematics.Track))
		}
	}
}

// rootSteps makes the three steps at which a root thread can stand.
func (c *compiler) rootSteps() {
	s, seq := c.sequencer, c.seq
	body := &core.Block{Place: c.Place, Frame: &core.Layout{}}
	newStep := func(part string) *core.Step {
		step := c.Program.NewStep(body, c.Place, part)
		step.Begin, step.Describe, step.Repair = s.request, s.describe, s.repair
		return step
	}
	seq.queued, seq.playing, seq.nested = newStep("queued"), newStep("playing"), newStep("nested")
	seq.queued.Restore, seq.playing.Restore = s.list, s.list
	for _, step := range []*core.Step{seq.playing, seq.nested} {
		step.Joined, step.Cancel = s.childEnded, s.cancelled
	}
	body.Entry = seq.queued
	seq.script.Body, seq.script.InitAdded = body, seq.captureAdded
}

// playheadVariables adds the hidden variables that hold the playhead.
func (c *compiler) playheadVariables() {
	locals := &c.seq.script.Locals
	c.seq.firstField = locals.Len()
	for _, v := range playheadFields(c.seq.loop) {
		v.Place, v.Home, v.Pos = c.Place, core.InRun, c.Place.Pos
		locals.Add(&v)
	}
}

// child returns a compiler at a new child of the place, such as a track or a key.
func (c *compiler) child(kind, text string, src *flow.Source) *compiler {
	place := c.Place.Add(kind, "", src.Start())
	place.Text = text
	return &compiler{c.At(place), c.sequencer, c.seq}
}

// hiddenLocal adds a variable that no script can name. Saves know it by its name and its place.
func (c *compiler) hiddenLocal(name string, typ flow.Type) *core.Variable {
	return c.seq.script.Locals.Add(&core.Variable{Name: name, Place: c.Place, Type: typ, Home: core.InRun, Pos: c.Place.Pos})
}

// time compiles a constant duration as a time of the sequence. One that is left out is 0.
func (c *compiler) time(text flow.Expr, src *flow.Source) int64 {
	return c.seq.time(c.Program, c.seq.seconds(c.Scope, text, src))
}

// operand makes an expression a constant, or else a capture.
func (c *compiler) operand(name string, x expr.Expr) operand {
	if x.IsConstant() || !x.OK() {
		return operand{constant: x.Constant}
	}
	return c.capture(name, x.Type, x.Value())
}

func (c *compiler) capture(name string, typ flow.Type, read evaluate) operand {
	v := c.hiddenLocal(name, typ)
	c.seq.captures = append(c.seq.captures, capture{v, read, c.Place})
	return operand{variable: v}
}

// field compiles the field of a key that has that name.
func (c *compiler) field(name string, text flow.Expr, typ flow.Type, src *flow.Source) operand {
	return c.operand(name, c.Scope.Field(text, typ, src.At(name)))
}

// actor compiles a field that gives an entity. A role is not captured, so a key can give it to another actor.
func (c *compiler) actor(name string, text flow.Expr, src *flow.Source) operand {
	for _, r := range c.seq.roles {
		if r.variable.Name == strings.TrimSpace(string(text)) {
			c.MentionName(symbol.Name{Kind: symbol.Variable, Owner: c.Place.Script.Name, Text: r.variable.Name}, symbol.Read, src.At(name).Start())
			return operand{variable: r.variable}
		}
	}
	return c.field(name, text, flow.TypeEntity, src)
}

// Named returns the script of the sequence with a name. If there is none, it reports an error and returns nil.
func Named(scope *expr.Scope, name string, pos flow.Pos) *core.Script {
	script := expr.Find(scope, &scope.Program.Scripts, "sequence", name, pos)
	if script != nil && script.Kind != flow.KindSequence {
		scope.Errorf(flow.CodeTypeMismatch, pos, "%s is a %s, and a sequence is needed here", name, script.Kind)
		return nil
	}
	return script
}
