package play

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Stage is a headless game that has loaded its project, just before its first tick.
type Stage struct {
	Base *stage.Base
	// Step, if set, advances the game's physics by so many seconds.
	Step func(seconds float64)
	// Complete completes the oldest call of an action, as a scenario does. ForgetCalls drops its list of them.
	Complete    func(action string) error
	ForgetCalls func()
}

// Rules are what one search or replay goes by.
type Rules struct {
	*relevance.Filter
	// Goals are those to test in every tick, as indices of the project's. There may be MaxGoals.
	Goals []int
	// TickByTick makes every wait one tick long, so that timers meet in every order that they can.
	TickByTick bool
}

// MaxGoals is how many goals Marks has room for.
const MaxGoals = 32

// Marks tells which conditions have held during a move.
type Marks uint64

// Held is the mark for the condition of one of the Rules' goals.
func Held(goal int) Marks { return 1 << (2 * goal) }

// GameOver is the mark for a goal's `unless`.
func GameOver(goal int) Marks { return 2 << (2 * goal) }

// Game plays on one stage. It is not safe for concurrent use.
type Game struct {
	Stage
	parts  *stageparts.Parts
	e      *core.Engine
	host   *host.Host
	places map[*core.Place]int // their positions in relevance.Places

	rules     Rules
	tagCounts map[int32]bool // a cache of rules.Tag, by the tag's index
	layouts   layouts
	keyer     keyer
	chance    chance
	needs     Needs
	script    *transcript // set in a replay, where every tick takes its time

	// What has happened since the move at hand began.
	outcome     Outcome
	player      flow.EntityID
	playerMoved bool // by a script
	unsensed    bool // a script has changed something that the next tick's sensors may notice

	// Memory that is used again.
	before, after  scene
	moves, pending []Move
}

// New returns a game on a stage, and takes over its log, its diagnostics and its random draws.
func New(s Stage) *Game {
	parts := stageparts.Of(s.Base)
	g := &Game{Stage: s, parts: parts, e: parts.Engine, host: parts.Host, places: map[*core.Place]int{}, layouts: layouts{}}
	for i, place := range relevance.Places(g.e.Program) {
		g.places[place] = i
	}
	g.keyer.Game = g
	g.e.World = watchedWorld{g.host, g}
	g.e.Log, g.e.Report, g.e.Verbose, g.e.Chance = func(*core.Thread, string) {}, g.report, false, g.decide
	return g
}

// SetRules starts a search or a replay.
func (g *Game) SetRules(rules Rules) { g.rules, g.tagCounts = rules, map[int32]bool{} }

// Parts returns the inside of the stage.
func (g *Game) Parts() *stageparts.Parts { return g.parts }

// Rewind puts the stage back in a state of its own.
func (g *Game) Rewind(to *stage.Snapshot) error {
	g.ForgetCalls()
	return g.Base.Rewind(to)
}

func (g *Game) report(d flow.Diagnostic) {
	if g.script != nil && g.script.closed {
		return
	}
	same := func(known flow.Diagnostic) bool { return known.Pos == d.Pos && known.Code == d.Code }
	if d.Severity > flow.Info && !slices.ContainsFunc(g.outcome.Faults, same) {
		g.outcome.Faults = append(g.outcome.Faults, d)
	}
}

// tick runs one tick in which so many sub-ticks pass, and tests the goals. In a replay every tick is an ordinary one.
func (g *Game) tick(length int64) {
	e := g.e
	if g.script != nil {
		length = core.SubTicks
		g.script.beginTick()
	}
	if g.rules.Polls && length < core.SubTicks {
		g.hurryPolls()
	}
	e.TickLength, g.unsensed = length, false
	if g.Step != nil {
		g.Step(1 / float64(g.Base.TickRate()))
	}
	if err := g.Base.Update(); err != nil {
		panic(err) // only this package calls it, and never from within a tick
	}
	g.outcome.Ticks++
	if g.script != nil {
		g.script.endTick()
	}
	for i, index := range g.rules.Goals {
		goal := &g.parts.Linked.Goals[index]
		if g.outcome.Marks&GameOver(i) != 0 {
			continue
		}
		over := goal.GameOver != nil && goal.GameOver.Watch(e, e.NoThread())
		if over {
			g.outcome.Marks |= GameOver(i)
		}
		if (!over || goal.Never == "") && goal.Condition.Watch(e, e.NoThread()) {
			g.outcome.Marks |= Held(i)
		}
	}
}

// hurryPolls has the conditions that are looked at in every tick looked at in the next, although no time passes.
func (g *Game) hurryPolls() {
	for t := range g.e.Threads.All() {
		if t.ID != 0 && t.Due > g.e.Now(t) && g.e.StepOf(t).Polls {
			g.e.Tickets++
			g.e.SetTimer(t, g.e.Now(t), g.e.Tickets)
		}
	}
}

// maxSettleTicks bounds the ticks after a move, for a game in which something is always queued.
const maxSettleTicks = 32

// settle ticks until nothing is queued.
func (g *Game) settle() {
	for i := 0; i < maxSettleTicks && g.isBusy(); i++ {
		g.tick(0)
	}
}

func (g *Game) isBusy() bool {
	e := g.e
	levelChanges := slices.ContainsFunc(e.Levels, func(l core.LevelState) bool { return l.WantLoad || l.WantUnload || l.Loaded && !l.Started })
	return g.unsensed || levelChanges || len(e.Inbox)+len(e.Sliced)+len(e.Spawned)+len(e.Removing) > 0 || sequence.Of(e).HasPendingChange()
}

// findPlayer returns the oldest entity that is tagged as the player, or 0.
func (g *Game) findPlayer() (player flow.EntityID) {
	if tag, known := g.e.Program.Tags.Index(relevance.PlayerTag); known {
		for _, index := range g.e.Tags.From(core.Right, tag) {
			if id := g.e.Entities.At(index).ID; id != 0 && (player == 0 || id < player) {
				player = id
			}
		}
	}
	return player
}

// watchedWorld is the host, and notes what scripts do to the entities that count.
type watchedWorld struct {
	*host.Host
	game *Game
}

func (w watchedWorld) changed(id flow.EntityID, moved bool) {
	g := w.game
	if entity := g.e.Entity(id); entity != nil && g.rules.Geometry && g.rules.Templates[entity.Template].Counts {
		g.unsensed = true
	}
	g.playerMoved = g.playerMoved || moved && id == g.player
}

func (w watchedWorld) Refresh(id flow.EntityID) {
	w.Host.Refresh(id)
	w.changed(id, false)
}

func (w watchedWorld) Create(id flow.EntityID, template *core.Template, pose core.Pose) {
	w.Host.Create(id, template, pose)
	w.changed(id, false)
}

func (w watchedWorld) Teleport(id flow.EntityID, to flow.Vec) {
	w.Host.Teleport(id, to)
	w.changed(id, true)
}

func (w watchedWorld) Release(id flow.EntityID) {
	w.Host.Release(id)
	w.changed(id, true)
}

func (w watchedWorld) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) bool {
	arrived := w.Host.Walk(id, to, speed, start)
	if arrived {
		w.changed(id, true)
	}
	return arrived
}

func (w watchedWorld) WalkAround(id flow.EntityID, to core.Destination, speed float64, tick core.WalkTick) flow.Status {
	status := w.Host.WalkAround(id, to, speed, tick)
	if status == flow.Done {
		w.changed(id, true)
	}
	return status
}
