package preview

import (
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Request says what to preview.
type Request struct {
	Sequence string
	// Cast has the actors of some roles, and of Self. The other roles are played as the sequence says or, where it
	// does not say, by Lead.
	Cast map[string]flow.EntityID
	Lead flow.EntityID
	// Answers has the option to pick, from 0, for some choices, by their number from 0. See Choice for the others.
	Answers map[int]int
}

// Preview is a sequence that shows in a game. Use it between the stage's ticks, while the world is not locked.
type Preview struct {
	request Request

	game      *stageparts.Parts
	found     gameVersion // as the preview began
	wasHalted bool
	closed    bool

	stage   *stage.Base // the copy
	copied  *stageparts.Parts
	run     core.RunID
	problem string

	display
	history
	audience
}

// gameVersion differs once the game is no longer the one that was copied.
type gameVersion struct {
	linked   *compile.Linked
	epoch    uint32
	tick     int64
	entities uint64
	attached uint32
	language int
}

func (p *Preview) version() gameVersion {
	e := p.game.Engine
	return gameVersion{p.game.Linked, e.Epoch, e.Tick, e.EntitySerial, p.game.Host.Bindings(), p.game.Game.Translator.Changes()}
}

// Open pauses a game, and shows time 0 of a sequence as it would play from here. After an error nothing has changed.
func Open(of stage.Any, request Request) (*Preview, error) {
	p := &Preview{request: request, game: stageparts.Of(of), history: history{spacing: firstSpacing}}
	if err := p.copyGame(); err != nil {
		return nil, err
	}
	p.found, p.wasHalted, p.game.Engine.Halted = p.version(), p.game.Engine.Halted, true
	p.connectDisplay()
	var err error
	p.move(func() { err = p.start() })
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close puts the game's world back, and lets the game go on if it was running.
func (p *Preview) Close() {
	if p.closed {
		return
	}
	p.Withdraw()
	p.closed, p.game.Engine.Halted = true, p.wasHalted
	p.game.SetPreview(nil)
}

// Outdated reports whether the game has changed, as by a reload or a restore. The preview must then be closed, and
// another can be opened.
func (p *Preview) Outdated() bool { return p.closed || p.version() != p.found }

// move lets the copy play or rewind, and then shows the result.
func (p *Preview) move(change func()) {
	p.Resume()
	if !p.showing {
		return
	}
	e := p.copied.Engine
	halted := e.Halted
	e.Halted = false
	p.Call(func() {
		p.game.Host.HoldBodies()
		change()
		p.showEntities()
	})
	e.Halted = halted
}

// SetPlaying tells whether time is passing, which sounds and the typing of lines go by.
func (p *Preview) SetPlaying(playing bool) { p.copied.Engine.Halted = !playing }

// Parts returns the inside of the copy, for looking only.
func (p *Preview) Parts() *stageparts.Parts { return p.copied }

// Run returns the sequence's run in the copy.
func (p *Preview) Run() core.RunID { return p.run }

// Time returns the time of the sequence that shows. It stands still while a key holds the sequence.
func (p *Preview) Time() time.Duration { return p.times[p.tick] }

// Actor returns who plays a role or Self at the time that shows, or else the entity of that name, or 0.
func (p *Preview) Actor(name string) flow.EntityID {
	e := p.copied.Engine
	if run := e.Run(p.run); run != nil && name == Self {
		return run.Self
	} else if run != nil {
		if role := e.ScriptOf(run).Input(name); role != nil {
			return e.Slot(e.Threads.At(run.Root), role).Entity()
		}
	}
	return e.Named(name)
}

// Problem returns the last thing that has gone wrong in the sequence, or that the preview has had to guess, or "".
func (p *Preview) Problem() string { return p.problem }

func (p *Preview) noteProblem(d flow.Diagnostic) {
	if d.Script == p.request.Sequence && (d.Severity > flow.Info || d.Code == cinematics.CodeDropped) {
		p.problem = d.Message
	}
}
