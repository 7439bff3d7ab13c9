package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/backstage"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
)

type door = backstage.Door

// Stage runs a project's scripts in a game's world. Its Subject is the game as a whole; On gives an entity's.
//
// Register actions and functions, then Load, then Attach the game's entities, and call Update once a tick.
// Only Post is safe from other goroutines.
type Stage struct {
	Subject
	door

	parts   backstage.Parts
	engine  *core.Engine
	host    *host.Host
	physics bool // whether it has a space
	tick    tick

	specs     []flow.Spec // the part of the project that is Go values
	hasher    save.Hasher
	recording *Recording

	mailbox
	interlude
	keeping
	events
	calls

	stays []*stay // the values of the active states that have a class, by the index of the machine's root
	presenting
}

// New returns a stage in the game's own world, which must not be locked.
func New(world *ecs.World, options Options) *Stage {
	if world == nil {
		panic("stagecraft: New needs the game's world")
	}
	s := &Stage{host: host.New(world, options.Space), physics: options.Space != nil}
	s.engine = core.NewEngine(core.NewProgram(core.DefaultSettings()), s.host)
	s.engine.Seed, s.engine.Heard, s.host.Engine = options.Seed, s.publish, s.engine
	connectReports(s.engine, options)
	s.connectWorld(options)
	s.parts = backstage.Parts{Engine: s.engine, Host: s.host, Install: s.install}
	s.game = options.Game
	s.parts.Game.Settings = options.Settings
	s.parts.Game.Sequencer.Locate = func(id flow.EntityID) flow.Vec { return s.host.Pose(id).At }
	s.Subject = Subject{stage: s}
	backstage.Connect(&s.door, &s.parts)
	s.connectSystems()
	return s
}
