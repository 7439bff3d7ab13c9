package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// Director plays the sequences of one program. All that it keeps beyond the engine's state is a cache.
type Director struct {
	// The game's, and stand-ins for those that a project only declares.
	Properties core.Table[*Property]
	TrackKinds core.Table[*TrackKind]

	Dialogue *dialogue.Dialogue

	e    *core.Engine
	game *Game

	sequences  []*sequence // by script, up to the last sequence; nil for the other kinds
	parts      map[int32]*part
	shapes     map[cinematics.Easing]shape
	triggers   triggers
	afterglow  afterglow
	customised bool // whether any sequence has a track of the game's

	// Rosters of threads: roots that wait to start, roots that play, the root of the cutscene among those.
	requested, playing, staged core.Topic

	hooks  hooks
	moment *moment // what a hook is to do
	vetted *role   // the one that the bind hook found missing

	company
	frame cinematics.Frame
	spots []spot
	posed []spot // apart from those, since the game's setters may ask for a frame
	queue queue
	live  []int // keys of scenery
}

// hooks are method values, made once.
type hooks struct{ bind, start, key, link, openPart, finish core.Hook }

// Game is what the game gives the director. It outlasts a reload.
type Game struct {
	Properties core.Table[*Property]
	TrackKinds core.Table[*TrackKind]
	// Locate is World.Pose for what is only shown, and so must not pass the gateway.
	Locate    func(flow.EntityID) flow.Vec
	Viewpoint flow.Vec
	Bands     []cinematics.Band // nearest first
	dialogue.Translator

	cues, lastCues []liveCue
}

// Of returns the director of the engine's program, or nil if none is loaded.
func Of(e *core.Engine) *Director {
	d, ok := e.Program.Director.(*Director)
	if ok {
		d.e = e
	}
	return d
}

// Direct is the last phase of a tick.
func (d *Director) Direct(e *core.Engine) {
	d.e = e
	d.refresh()
	d.advanceAll()
	e.NewCause()
	d.admit()
}
