package replay

import (
	"io"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/script"
)

// maxPending is how many entries may wait for the end of their second. Writing more at once would drop a frame.
const maxPending = 1 << 10

// Recorder is the tap of an engine, and stands between it and its world.
type Recorder struct {
	e        *core.Engine
	game     *compile.Game
	project  *script.Project // the last that was written
	world    core.World
	outlines save.Outlines

	out       *save.Writer
	err       error
	pending   []entry
	open      []int // the questions that have no answer yet
	ticks     int   // among the pending entries
	positions threadPositions
}

// NewRecorder returns a recorder that has yet to be attached.
func NewRecorder(out io.Writer, e *core.Engine, game *compile.Game) *Recorder {
	return &Recorder{e: e, game: game, world: e.World, out: save.NewWriter(out, fileKind)}
}

// Attach writes a checkpoint of the engine's state, which must be at rest.
func (r *Recorder) Attach(project *script.Project) {
	e := r.e
	s := &checkpoint{Rules: Rules, State: save.Capture(save.Source{Program: e.Program, State: &e.State, World: &host.State{}, Outlines: &r.outlines})}
	if project != r.project {
		own := *project
		own.Scenarios, own.Files, own.Catalogs, r.project = nil, nil, nil, project
		s.Project, s.Game = encodeSpec(own), encodeSpec(*r.game.Declarations())
	}
	for _, t := range e.Program.Events.List {
		if t.Subscribed {
			s.Subscribed = append(s.Subscribed, t.Name)
		}
	}
	r.pending = append(r.pending, entry{Op: opCheckpoint, Checkpoint: s})
	e.SetTap(r)
	e.World = r
}

// Detach leaves the engine as it was before Attach.
func (r *Recorder) Detach() { r.e.Tap, r.e.World = nil, r.world }

// EndTick notes the hash after a tick.
func (r *Recorder) EndTick(hash uint64) {
	r.pending = append(r.pending, entry{Op: opHash, Hash: hash})
	r.ticks++
	if r.ticks >= r.e.Program.Settings.TickRate || len(r.pending) >= maxPending {
		_ = r.Flush() // the error is kept for the next call
	}
}

// Flush writes what is pending, up to any question that is open. It returns the first error that there has been.
func (r *Recorder) Flush() error {
	if len(r.open) > 0 {
		r.pending = r.pending[:r.open[0]]
	}
	if r.err == nil && len(r.pending) > 0 {
		r.err = r.out.Write(r.pending)
	}
	clear(r.pending)
	r.pending, r.open, r.ticks = r.pending[:0], r.open[:0], 0
	return r.err
}

// Input is core.Tap's.
func (r *Recorder) Input(in core.Input) { r.pending = append(r.pending, r.entryOf(in)) }

// Asking is core.Tap's.
func (r *Recorder) Asking() (core.Answer, bool) {
	r.ask(opGame)
	return core.Answer{}, false
}

// Answered is core.Tap's.
func (r *Recorder) Answered(answer core.Answer) {
	question := r.answer()
	question.Status, question.Value, question.Panic = answer.Status, valueOf(answer.Value), answer.Panic
}

// ask and answer do nothing while the tap is off, as it is while an inspector reads the state.
func (r *Recorder) ask(op core.Op) {
	if r.e.Tap != nil {
		r.open, r.pending = append(r.open, len(r.pending)), append(r.pending, entry{Op: op})
	}
}

func (r *Recorder) answer() *entry {
	last := len(r.open) - 1
	if r.e.Tap == nil || last < 0 {
		return new(entry)
	}
	at := r.open[last]
	r.open, r.pending[at].Inside = r.open[:last], len(r.pending)-at-1
	return &r.pending[at]
}

// recordCall makes a call of the world that has no answer.
func (r *Recorder) recordCall(call func()) {
	r.ask(opWorld)
	defer r.answer()
	call()
}

// Create is core.World's.
func (r *Recorder) Create(id flow.EntityID, template *core.Template, pose core.Pose) {
	r.recordCall(func() { r.world.Create(id, template, pose) })
}

// Destroy is core.World's.
func (r *Recorder) Destroy(id flow.EntityID) { r.recordCall(func() { r.world.Destroy(id) }) }

// Refresh is core.World's.
func (r *Recorder) Refresh(id flow.EntityID) { r.recordCall(func() { r.world.Refresh(id) }) }

// Teleport is core.World's.
func (r *Recorder) Teleport(id flow.EntityID, to flow.Vec) {
	r.recordCall(func() { r.world.Teleport(id, to) })
}

// Push is core.World's.
func (r *Recorder) Push(id flow.EntityID, velocity flow.Vec) {
	r.recordCall(func() { r.world.Push(id, velocity) })
}

// Drive is core.World's.
func (r *Recorder) Drive(id flow.EntityID, to core.Pose, sensed bool) {
	r.recordCall(func() { r.world.Drive(id, to, sensed) })
}

// Release is core.World's.
func (r *Recorder) Release(id flow.EntityID) { r.recordCall(func() { r.world.Release(id) }) }

// Pose is core.World's.
func (r *Recorder) Pose(id flow.EntityID) (pose core.Pose) {
	r.ask(opWorld)
	defer func() { r.answer().Pose = &pose }()
	return r.world.Pose(id)
}

// Walk is core.World's.
func (r *Recorder) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool) {
	r.ask(opWorld)
	defer func() { r.answer().Value = valueOf(flow.Bool(arrived)) }()
	return r.world.Walk(id, to, speed, start)
}
