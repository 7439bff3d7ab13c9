package inspector

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/stage"
)

// Options set an inspector up. The zero Options work.
type Options struct {
	// Folder switches editing on. It is the project's folder on disk, or its one file. Each change is written there, and
	// the game reloads it. In a browser any name will do: the files that were loaded are edited in memory.
	Folder string
	// Keys open and close it. The default is F1.
	Keys []ebiten.Key
	// OnDemand makes it record only while it is open, and cost nothing otherwise. By default it records from the
	// start, so that it can tell why something happened before it was opened.
	OnDemand bool
	// History is how far back it can scrub. The default is 10 seconds. It keeps at most 64 MB for that, and where
	// each tick would take more, every second or third and so on.
	History time.Duration
	// Font is for names that the Go font has no letters for.
	Font *text.GoTextFaceSource
}

const (
	keyPause = ebiten.KeyF2
	keyStep  = ebiten.KeyF3
)

// Inspector is the debugger of one stage. Use it from the goroutine that updates the stage.
type Inspector struct {
	options Options
	parts   *stageparts.Parts
	engine  *core.Engine
	journal *journal.Journal // nil while it does not record
	program *core.Program    // the one that the views were made for
	epoch   uint32

	open      bool
	frames    int64 // how many it has been open for
	input     Input
	typedKeys []ebiten.Key // those that went down in a field, and are still held
	edits     int          // counts the user's steps and changes to the game, which lists show at once
	listHeld  bool         // a list is holding still under the pointer
	ui        ui.UI
	screen    ui.Rect
	tab       tab
	beside    bool // the tab leaves the larger part of the screen to the game
	followed  flow.EntityID
	notice    notice

	window      window
	game        gamePicture
	cutscene    cutsceneLayout
	inputMethod inputMethod

	stage        *stage.Base
	editing      *editing
	levelStart   levelStart
	triedEditing bool // Options.Folder has been opened, or could not be

	transport
	history   history
	preview   previewView
	world     worldView
	entities  entityList
	scripts   scriptsView
	timeline  timeline
	events    eventsView
	why       whyView
	triggers  triggersView
	tests     testsView
	problems  problemsView
	formatted map[flow.Value]string
	variables variablesView

	quests []flow.QuestInfo // memory that questFacts uses again
}

// New returns an inspector that is closed. The stage need not have loaded yet.
func New(of stage.Any, options Options) *Inspector {
	if options.Keys == nil {
		options.Keys = []ebiten.Key{ebiten.KeyF1}
	}
	options.History = cmp.Or(options.History, 10*time.Second)
	parts := stageparts.Of(of)
	in := &Inspector{options: options, stage: stage.BaseOf(of), parts: parts, engine: parts.Engine, formatted: map[flow.Value]string{}}
	parts.KeepsProject = parts.KeepsProject || options.Folder != ""
	in.resize(960, 540)
	in.SetOpen(false)
	in.noteLevelStart()
	return in
}

// Open reports whether the inspector shows.
func (in *Inspector) Open() bool { return in.open }

// SetOpen opens or closes the inspector. Closing it lets a game go on that it has paused.
func (in *Inspector) SetOpen(open bool) {
	in.open = open
	in.capture(false)
	if !open {
		in.resume()
		in.world.culling.key, in.game.pane = cullingKey{}, ui.Rect{}
		in.releaseWorld()
		in.ui.Reset()
	} else if in.ui.Font == nil {
		in.ui.Font = ui.NewFont(in.options.Font)
		in.world.canvas.Font = in.ui.Font
	}
	switch records := open || !in.options.OnDemand; {
	case records && in.journal == nil:
		in.journal = in.parts.OpenJournal()
	case !records && in.journal != nil:
		in.journal.Close()
		in.journal, in.history = nil, history{}
	}
	in.recordPlay(in.journal != nil)
}

// Update reads the keyboard and the mouse. Call it once in each of the game's Updates, before or after the stage's.
// It reports whether the inspector is taking a click, typing or a shortcut, which the game should then ignore. That
// lasts until the button or the key has been let go. A view of the same stage ignores them by itself.
func (in *Inspector) Update() (busy bool) {
	in.input.Read()
	in.readInputMethod(&in.input)
	in.ui.Clipboard.System = true
	return in.UpdateWith(in.input)
}

// UpdateWith is Update for input from somewhere else, such as a test. It needs no display.
func (in *Inspector) UpdateWith(input Input) (busy bool) {
	typing := in.ui.Typing()
	toggled := slices.ContainsFunc(input.Keys, func(key ebiten.Key) bool { return slices.Contains(in.options.Keys, key) })
	// A key that types a character is meant for the field.
	if toggled && (!typing || len(input.Text) == 0) {
		in.SetOpen(!in.open)
	}
	in.noteLevelStart()
	if in.journal != nil && in.parts.Linked != nil {
		in.followStage()
		if in.open {
			busy = in.runFrame(input)
		}
	}
	typing = typing || in.ui.UsedKeys()
	in.capture(typing)
	return in.trackTypedKeys(input, typing) || typing || busy
}

// followStage catches up with what the stage has done since the last frame: ticks, reloads, restores and breakpoints.
func (in *Inspector) followStage() {
	in.followProgram()
	in.updateEditing()
	if in.epoch != in.engine.Epoch && in.followed != 0 && in.engine.Entity(in.followed) == nil {
		in.followed = in.journal.Renew(in.followed)
		in.journal.BreakOnly = in.followed
	}
	if in.epoch != in.engine.Epoch {
		in.epoch = in.engine.Epoch
		clear(in.formatted)
	}
	in.history.record(in)
	in.pauseIfDue()
}

// followProgram makes the views forget the old program, if the stage has another.
func (in *Inspector) followProgram() {
	if in.program == in.engine.Program {
		return
	}
	if in.editing != nil {
		in.followDeclaredPoses(in.program)
	}
	in.program, in.history, in.past = in.engine.Program, history{}, nil
	in.triggers.rows, in.triggers.made = nil, false
	clear(in.formatted)
	if in.editing != nil {
		in.showDraft()
	} else {
		in.scripts.reload(in.parts.Linked)
	}
}

// runFrame lays the panels out and lets them act on the input. It reports whether the mouse was used.
func (in *Inspector) runFrame(input Input) (usedMouse bool) {
	input.Cursor = in.units(input.Cursor)
	in.ui.Begin(in.screen, ui.Input(input))
	in.frames++
	in.layOut()
	if in.editing != nil {
		in.finishEditing()
		in.updatePreview()
	}
	in.ui.End()
	// A click on Close has reset the widgets, which then know nothing of it.
	return in.ui.UsedMouse() || !in.open
}

// Draw draws the inspector, if it is open. Call it last. The camera takes the world's coordinates to the screen's;
// the zero GeoM is right for a game in which they are the same.
func (in *Inspector) Draw(screen *ebiten.Image, camera ebiten.GeoM) {
	in.window.camera = camera
	in.game.copyFrom(screen)
	if in.window.used {
		in.window.keepDrawing(screen)
		return
	}
	size := screen.Bounds().Size()
	in.resize(float64(size.X), float64(size.Y))
	in.draw(screen)
}

func (in *Inspector) draw(screen *ebiten.Image) {
	fromGame := in.window.fromScreen
	if in.game.inPane() {
		fromGame = in.game.transform(in.ui.Scale)
	}
	in.world.camera = in.window.camera
	in.world.camera.Concat(fromGame)
	if !in.open || in.program != in.engine.Program {
		return
	}
	if in.game.inPane() {
		in.game.draw(screen, in.ui.Scale)
	}
	// The overlay is made here rather than in Update, so that it lines up with the game's own picture.
	in.drawOverlay()
	in.world.canvas.Draw(screen)
	in.ui.Draw(screen)
	in.drawWatched(screen)
}

// resize picks a size of text that suits the screen.
func (in *Inspector) resize(width, height float64) {
	scale := max(math.Floor(4*min(width/960, height/540))/4, 0.75)
	in.ui.Scale, in.world.canvas.Scale, in.screen = scale, scale, ui.Rect{W: width / scale, H: height / scale}
}
