package preview

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

var errTextHasMistakes = errors.New("the preview can begin once the mistakes under Problems are mended")

// copyGame makes the copy of the stage, with the game's state as it is now.
func (p *Preview) copyGame() error {
	project, problems := p.game.Linked.Project, flow.Diagnostics(nil)
	if project.Shrunk() { // it was loaded before the editor was there
		origin := p.game.Origin
		project, problems = script.Read(origin.FS, origin.Root, origin.Specs...)
	}
	copied := headless.NewLightStage(headless.LightOptions{Diagnostics: p.noteProblem, Quiet: true, Log: func(string) {}})
	p.stage, p.copied = copied.Base, stageparts.Of(copied)
	p.copied.Game, p.copied.KeepsProject = p.standInGame(), true
	if p.copied.Install(project, problems) != nil {
		return errTextHasMistakes
	}
	if err := p.game.CopyTo(copied); err != nil {
		return err
	}
	p.stage.SetPaused(false)
	return p.stage.SetTimeScale(1)
}

// standInGame returns what the game has registered, with the code only of what reads or draws.
func (p *Preview) standInGame() compile.Game {
	own := &p.game.Game
	game := *compile.AbsentGame(own.Declarations())
	game.Absent, game.Translator = own.Absent, own.Translator.Clone()
	game.Sequencer.TrackKinds, game.Sequencer.Locate = own.Sequencer.TrackKinds, p.copied.Game.Sequencer.Locate
	game.StandIn = standIn
	for _, action := range game.Actions.List {
		action.Bind = standIn
	}
	for _, function := range game.Functions.List {
		p.callThrough(function, own.Functions.Find(function.Name))
	}
	for i, property := range game.Sequencer.Properties.List {
		p.writeThrough(property, own.Sequencer.Properties.List[i])
	}
	return game
}

// standIn binds an action so that it is done at once. A call that was waiting before the preview goes on waiting.
func standIn(site *core.CallSite) {
	site.Start = func(c core.Call, e *core.Engine) flow.Status {
		headless.GiveZeroResult(site, c, e)
		return flow.Done
	}
	site.Resume = func(core.Call, *core.Engine) flow.Status { return flow.Waiting }
}
