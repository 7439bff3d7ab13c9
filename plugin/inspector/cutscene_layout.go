package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// timelineShare is how much of the screen's height the timeline has until the user drags its border.
const timelineShare = 0.42

// pictureButtonsWidth is the part of the header that is kept for the buttons of the game's picture.
const pictureButtonsWidth = 390

// cutsceneLayout is the border between the timeline and what is above it.
type cutsceneLayout struct {
	border ui.Splitter
	height float64 // of the screen that the border was placed on
}

// openCutscene returns the sequence that is being edited under the game's picture, as it is drawn, or nil.
func (in *Inspector) openCutscene() *core.Script {
	if in.editing == nil || in.tab != tabScripts || in.beside || in.editing.overview.open {
		return nil
	}
	script := in.pickScriptAndRun()
	if script == nil || script.Kind != flow.KindSequence || in.scripts.outline || in.liveScript(script) == nil {
		return nil
	}
	return script
}

// layOutCutscene puts the timeline across the bottom, and above it the lists, the game's picture and the form.
func (in *Inspector) layOutCutscene(body ui.Rect, script *core.Script) {
	u, l := &in.ui, &in.cutscene
	if l.height == 0 {
		l.border.Size, l.height = timelineShare, 1
	}
	l.border.Size, l.height = l.border.Size*(in.screen.H/l.height), in.screen.H
	tracks := l.border.Cut(u, &body, ui.BottomSide, 90)
	header := body.Top(barHeight)
	sidebar := body.Left(min(sidebarWidth, math.Round(body.W/4)))
	u.Rect(tracks, ui.Backdrop)
	u.Rect(sidebar, ui.Panel)

	live := in.liveScript(script)
	in.scripts.activity.update(in, live, in.scripts.run)
	form := in.cutScriptForm(&body)
	in.showGameIn(body)
	in.drawTimeline(tracks, script, true)
	u.Clip(in.screen)
	u.Rect(header, ui.Panel)
	u.Rect(header.Bottom(1), ui.Rule)
	rest := in.headerBar(header.Inset(4, 0), script)
	if in.scripts.activity.run != nil {
		facts := rest.Left(rest.W - pictureButtonsWidth)
		in.playheadFacts(&facts)
	}
	in.editInPicture(rest, script)
	in.drawForm(form, "Click a track or a key to change its fields here.")
	in.sidebar(sidebar)
}
