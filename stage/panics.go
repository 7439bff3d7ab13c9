package stage

import (
	"runtime/debug"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
)

// A panic in an action only fails its step. One in the game's other callbacks, such as its World or OnLine, is the
// game's to see. But if it unwound through a tick it would leave that half done, and the stage could never save or
// update again. So it is held back until the tick is complete, and Update panics with it then.

// contain calls f, and holds back a panic in it.
func (s *Base) contain(f func()) {
	defer s.holdPanic()
	f()
}

// holdPanic must be deferred. Outside a tick and a step, it lets the panic go on.
func (s *Base) holdPanic() {
	if !s.updating && s.engine.Resting() {
		return
	}
	cause := recover()
	if cause == nil || s.heldPanic != nil {
		return
	}
	s.heldPanic = cause
	s.engine.Reportf(flow.Error, flow.CodePanic, nil, nil, "the game's code panicked: %v\n%s", cause, debug.Stack())
}

// phase is contain for one part of a tick. If the panic has unwound through a script all the same, that one is aborted.
func (s *Base) phase(f func()) {
	s.contain(f)
	if s.heldPanic != nil {
		s.contain(s.engine.AbortExecuting)
	}
}

func (s *Base) raiseHeldPanic() {
	if cause := s.heldPanic; cause != nil {
		s.heldPanic = nil
		panic(cause)
	}
}

// containCallbacks keeps a panic from unwinding through a step that reports or touches the world.
func (s *Base) containCallbacks() {
	e := s.engine
	report := e.Report
	e.Report = func(d flow.Diagnostic) {
		if d.Severity == flow.Info { // the engine guards its reports of warnings and errors itself
			defer s.holdPanic()
		}
		report(d)
	}
	e.World = &containedWorld{s.host, s}
}

// containedWorld is the host, for the calls that steps make.
type containedWorld struct {
	*host.Host
	stage *Base
}

func (w *containedWorld) Create(id flow.EntityID, template *core.Template, pose core.Pose) {
	defer w.stage.holdPanic()
	w.stage.withdrawPreview()
	w.Host.Create(id, template, pose)
}

func (w *containedWorld) Destroy(id flow.EntityID) {
	defer w.stage.holdPanic()
	w.Host.Destroy(id)
}

func (w *containedWorld) Refresh(id flow.EntityID) {
	defer w.stage.holdPanic()
	w.Host.Refresh(id)
}

func (w *containedWorld) Pose(id flow.EntityID) core.Pose {
	defer w.stage.holdPanic()
	return w.Host.Pose(id)
}

func (w *containedWorld) Teleport(id flow.EntityID, to flow.Vec) {
	defer w.stage.holdPanic()
	w.Host.Teleport(id, to)
}

func (w *containedWorld) Push(id flow.EntityID, velocity flow.Vec) {
	defer w.stage.holdPanic()
	w.Host.Push(id, velocity)
}

func (w *containedWorld) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool) {
	defer w.stage.holdPanic()
	return w.Host.Walk(id, to, speed, start)
}
