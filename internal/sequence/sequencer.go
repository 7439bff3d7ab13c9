package sequence

import (
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Sequencer plays the sequences of one program. All that it keeps beyond the engine's state is a cache.
type Sequencer struct {
	// Properties and TrackKinds are the game's, and stand-ins for those that a project only declares.
	Properties core.Table[*Property]
	TrackKinds core.Table[*TrackKind]
	// Triggers finds the trigger that asked for a sequence, by its id.
	Triggers map[string]Trigger
	// PausesAtEnd is a run that stays at its last picture, for a preview, or 0.
	PausesAtEnd core.RunID

	engine   *core.Engine // is made after the program, so each way into the package sets it
	game     *Game
	dialogue *dialogue.Dialogue

	// What was compiled.
	sequences       []*sequence            // by script, up to the last sequence; nil for other kinds of script
	subSequences    map[int32]*subSequence // by the index of their step
	blendOut        blendOut
	hasCustomTracks bool // whether any sequence has a track that the game shows
	followsEntities bool // whether any camera key looks at an entity

	// Root threads listen to these topics, which never fire, only so that they can be listed.
	requested       core.Topic // those that wait to start
	playing         core.Topic
	playingCutscene core.Topic // at most one

	// Caches, which are made again when the engine's state has been replaced.
	cached bool
	epoch  uint32 // of the state from which they were made
	active activeSet
	queue  queue

	skips skipState

	// Memory that is reused, so that a steady frame allocates nothing.
	frame            cinematics.Frame
	positions        []position
	writtenPositions []position // a list of its own, since a setter may ask for a frame while tracks are written
	liveKeys         []int
}

// Game is what the game gives the sequencer. It outlasts a reload.
type Game struct {
	Properties core.Table[*Property]
	TrackKinds core.Table[*TrackKind]
	// Locate gives an entity's position for what is only shown. Unlike World.Pose, no recording sees the call.
	Locate func(flow.EntityID) flow.Vec
	// Viewpoint and Bands, nearest first, set the level of detail.
	Viewpoint flow.Vec
	Bands     []cinematics.Band

	cues, lastCues []liveCue // the live keys of the game's tracks, in this tick and the one before
}

// New makes the sequencer of a program whose globals are declared, and adds the verb playback to a table.
// Then call Declare for each sequence, Compile for each, and Link.
func New(p *core.Program, table tree.Verbs, game *Game, lines *dialogue.Dialogue) *Sequencer {
	s := &Sequencer{
		Triggers: map[string]Trigger{}, game: game, dialogue: lines, subSequences: map[int32]*subSequence{},
		requested: p.NewTopic(), playing: p.NewTopic(), playingCutscene: p.NewTopic(),
	}
	p.Sequencer = s
	p.Commands[OpSkip] = s.skipCommand
	p.Commands[OpPlayback] = s.playbackCommand
	verbs.Bind(table, s.compilePlayback)
	return s
}

// Of returns the sequencer of the engine's program, or nil if none is loaded.
func Of(e *core.Engine) *Sequencer {
	s, ok := e.Program.Sequencer.(*Sequencer)
	if ok {
		s.engine = e
	}
	return s
}

// Update is the last phase of a tick: what plays moves on, what was requested starts, and skips are carried out.
func (s *Sequencer) Update(e *core.Engine) {
	s.engine = e
	s.refresh()
	s.advanceAll()
	s.startRequested()
	if len(s.skips.pending) > 0 {
		s.runSkips()
	}
}

func (s *Sequencer) cacheIsCurrent() bool { return s.cached && s.epoch == s.engine.Epoch }

// refresh makes the caches again if a restore, a rewind or a reload has replaced the state.
func (s *Sequencer) refresh() {
	if !s.cacheIsCurrent() {
		s.cached, s.epoch = true, s.engine.Epoch
		s.rebuildQueue()
		s.rebuildActive()
	}
}

// sequenceOf returns the sequence that a thread belongs to, or nil if it belongs to another kind of script.
func (s *Sequencer) sequenceOf(t *core.Thread) *sequence {
	return dense.Get(s.sequences, s.engine.RunOf(t).Script)
}

// duration converts sub-ticks to a duration.
func (s *Sequencer) duration(subTicks int64) time.Duration {
	perSecond := int64(s.engine.Program.Settings.TickRate) * core.SubTicks
	return time.Duration(mulDiv(subTicks, int64(time.Second), perSecond, 0))
}
