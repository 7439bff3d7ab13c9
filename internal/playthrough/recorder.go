package playthrough

import (
	"errors"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// maxNoted is how long each of a recorder's lists may grow. It is an hour of walking, at 60 ticks a second.
const maxNoted = 216_000

// Why there is no Play.
var (
	ErrNotFromStart = errors.New("a scenario begins with the game, and this play went on from a save or began before the editor did. Start the game over, and play again")
	ErrTooLong      = errors.New("this play is too long to keep. Start the game over, and play again")
	ErrNothing      = errors.New("nothing has been played yet")
)

// Recorder notes a play from the stage's first tick on. Going back to an earlier save of it forgets what came after.
type Recorder struct {
	stage *stage.Base
	parts *stageparts.Parts
	log

	epoch    uint32
	cutscene core.RunID
	// broken tells why the log does not account for the game after the tick wholeUntil, or is nil.
	broken     error
	wholeUntil int64
}

// log is what has been noted. Each entry has the tick in which it takes effect, so a scenario does it just before that.
type log struct {
	ticks  int64
	inputs []input
	path   []waypoint // where the player was in each tick in which it moved, or input was locked or unlocked
	draws  []draw
	// drawsLost is set once there have been more than could be noted.
	drawsLost bool
}

// waypoint is where the player is before a tick's scripts run.
type waypoint struct {
	tick   int64
	player string // as input.entity
	at     flow.Vec
	locked bool
}

// draw is one random number.
type draw struct {
	tick  int64
	share float64
	step  int32 // that has drawn it
}

// Start makes a stage tell a recorder of its inputs. It needs the stage to be traced.
func Start(of stage.Any) *Recorder {
	r := &Recorder{stage: stage.BaseOf(of), parts: stageparts.Of(of)}
	e := r.parts.Engine
	r.epoch, e.OnInput, e.Chance = e.Epoch, r.note, r.noteDraw
	r.moveTo(e.Tick)
	return r
}

// Stop undoes Start.
func (r *Recorder) Stop() { r.parts.Engine.OnInput, r.parts.Engine.Chance = nil, nil }

// follow catches up with a restore or a reload.
func (r *Recorder) follow() {
	e := r.parts.Engine
	if e.Epoch == r.epoch {
		return
	}
	r.epoch = e.Epoch
	if e.Ticking {
		r.moveTo(e.Tick - 1)
	} else {
		r.moveTo(e.Tick)
	}
}

// moveTo takes in that the game now stands just after a tick, without having played its way there.
func (r *Recorder) moveTo(tick int64) {
	if tick > r.ticks {
		r.breakOff(ErrNotFromStart)
	} else if tick < r.ticks {
		r.forgetAfter(tick)
	}
	r.ticks = tick
}

func (r *Recorder) breakOff(why error) {
	if r.broken == nil {
		r.broken, r.wholeUntil = why, r.ticks
	}
}

func (r *Recorder) forgetAfter(tick int64) {
	if tick <= r.wholeUntil {
		r.broken = nil
	}
	r.inputs = slices.DeleteFunc(r.inputs, func(in input) bool {
		// A save that is made as a level loads has the level, whose first tick is the next.
		return in.tick > tick && (in.tick > tick+1 || in.op != core.OpLevel || r.stage.LevelLoaded(in.name) != in.value.Bool())
	})
	r.path = r.path[:sort.Search(len(r.path), func(i int) bool { return r.path[i].tick > tick })]
	r.draws = r.draws[:sort.Search(len(r.draws), func(i int) bool { return r.draws[i].tick > tick })]
	r.drawsLost, r.cutscene = r.drawsLost && len(r.draws) == maxNoted, 0
}

// noteTick comes when the world has been sensed, and before any script has acted on that.
func (r *Recorder) noteTick() {
	e := r.parts.Engine
	if run := sequence.Of(e).Cutscene(); run != nil && run.ID != r.cutscene {
		r.cutscene = run.ID
		r.add(input{op: opCutscene, name: e.ScriptOf(run).Name}, e.Tick)
	}
	if player := headless.PlayerOf(r.stage); player != 0 {
		now := waypoint{player: r.nameOf(player), at: r.parts.Host.Pose(player).At, locked: e.Locks > 0}
		if last := len(r.path) - 1; last >= 0 {
			now.tick = r.path[last].tick
			if now == r.path[last] || now.locked && r.path[last].locked {
				return
			}
		}
		if now.tick = e.Tick; r.hasRoom(len(r.path)) {
			r.path = append(r.path, now)
		}
	}
}

// hasRoom reports whether a list of some length may grow.
func (r *Recorder) hasRoom(length int) bool {
	if length == maxNoted {
		r.breakOff(ErrTooLong)
	}
	return r.broken == nil
}

func (r *Recorder) noteDraw(d core.Draw) float64 {
	e := r.parts.Engine
	if e.Peeking {
		return d.Share
	}
	r.follow()
	noted := draw{tick: e.Tick, share: d.Share, step: e.Current.Step}
	if !e.Ticking {
		noted.tick++
	}
	if f := d.Function; f != nil { // a stand-in, which gives its value
		noted.share = (float64(max(slices.Index(f.Values, f.Value), 0)) + 0.5) / float64(len(f.Values))
	}
	if r.drawsLost = len(r.draws) == maxNoted; !r.drawsLost && r.broken == nil {
		r.draws = append(r.draws, noted)
	}
	return d.Share
}

// Play is what has been played up to some tick. It shares nothing with the game.
type Play struct {
	log
	outcome []string // conditions that held at the end
	// shapeless is set if only the game gives the player a shape.
	shapeless bool
}

// Play returns what has been played so far.
func (r *Recorder) Play() (*Play, error) {
	r.follow()
	if r.broken != nil {
		return nil, r.broken
	}
	if r.ticks == 0 {
		return nil, ErrNothing
	}
	p := &Play{log: r.log, outcome: r.outcome()}
	if e := r.parts.Engine; headless.PlayerOf(r.stage) != 0 {
		p.shapeless = e.TemplateOf(e.Entity(headless.PlayerOf(r.stage))).Spec.Shape == nil
	}
	p.inputs, p.path, p.draws = slices.Clone(p.inputs), slices.Clone(p.path), slices.Clone(p.draws)
	slices.SortStableFunc(p.inputs, compareInputs)
	return p, nil
}
