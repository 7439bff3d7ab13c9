package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// compilePlayback compiles the verb playback, with which a script controls a sequence.
func (s *Sequencer) compilePlayback(b *tree.Builder, spec cinematics.Playback) tree.Fragment {
	place, src := b.Place, b.Source.At("playback")
	var controls []Control
	var values []evaluate
	add := func(control Control, value expr.Expr) {
		controls, values = append(controls, control), append(values, value.Value())
	}
	findRun, known := s.compileControlledRun(b, spec, src)
	addField := func(control Control, text flow.Expr, typ flow.Type) {
		scope := b.Scope
		if control == Seek && known != nil {
			scope.Markers, scope.MarkersOf = s.sequences[known.Index].markers, known.Name
		}
		if text != "" {
			add(control, scope.Field(text, typ, src.At(string(control))))
		}
	}
	addField(Speed, spec.Speed, flow.TypeFloat)
	addField(Seek, inSeconds(spec.Seek), flow.TypeDuration)
	addField(Pause, spec.Pause, flow.TypeBool)
	if spec.Loop != nil {
		add(Loop, expr.Constant(flow.Int(int64(*spec.Loop))))
	}
	if spec.Skip {
		add(Skip, expr.Expr{})
	}
	if controls == nil {
		b.Errorf(flow.CodeMissingKey, place.Pos, "playback needs one of pause, seek, speed, loop and skip")
	}
	return b.Leaf("", func(e *core.Engine, t *core.Thread) flow.Status {
		s.engine = e
		// All values are evaluated first, so that a fault in one leaves the sequence as it was.
		var evaluated [5]flow.Value
		for i, value := range values {
			evaluated[i] = value(e)
		}
		run := findRun(e, t)
		if e.Faulted() {
			return flow.Failed
		}
		if run == nil {
			return e.Fail(t, place, "the sequence does not play")
		}
		p, _ := s.playbackOfRun(run.ID)
		for i, control := range controls {
			if err := p.control(control, evaluated[i]); err != nil {
				return e.FaultError(err)
			}
		}
		return flow.Done
	})
}

// runFinder returns the run that a playback step means, or nil if there is none.
type runFinder = func(*core.Engine, *core.Thread) *core.Run

// compileControlledRun compiles which run a playback step means. It also returns the sequence, if that is known at load.
func (s *Sequencer) compileControlledRun(b *tree.Builder, spec cinematics.Playback, src *flow.Source) (find runFinder, known *core.Script) {
	if spec.Sequence == "" {
		if b.Place.Script.Kind != flow.KindSequence {
			b.Errorf(flow.CodeMissingKey, b.Place.Pos, "outside a sequence, playback needs the name of one")
			return nil, nil
		}
		return (*core.Engine).RunOf, b.Place.Script
	}
	name, on := b.Text(spec.Sequence, src.At("sequence")), expr.Self()
	if name.IsConstant() {
		known = Named(&b.Scope, name.Constant.Text(), src.At("sequence").Start())
	}
	if spec.On != "" {
		on = b.Scope.Field(spec.On, flow.TypeEntity, src.At("on"))
	}
	return func(e *core.Engine, _ *core.Thread) (run *core.Run) {
		script, err := core.Lookup(&e.Program.Scripts, "sequence", name.Text(e))
		if err != nil {
			e.FaultError(err)
			return nil
		}
		if script.Kind != flow.KindSequence {
			return nil
		}
		if entity := e.Entity(on.Entity(e)); entity != nil {
			run = s.Find(script, entity)
		}
		if run == nil && spec.On == "" {
			run = s.Find(script, nil)
		}
		return run
	}, known
}
