package inspector

import (
	"cmp"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

type tab int

const (
	tabWorld tab = iota
	tabScripts
	tabEvents
	tabTriggers
	tabVariables
	tabProblems
	tabTests // only in the editor
	tabs
)

const (
	barHeight    = 30.0
	sidebarWidth = 200.0
	margin       = 8.0
)

// notice is a line that stays in the lower bar for a while.
type notice struct {
	text   string
	ink    ui.Ink
	frames int
}

func (in *Inspector) notify(text string, ink ui.Ink) { in.notice = notice{text, ink, 360} }

// succeeded shows an error, if there is one, and reports whether there was none.
func (in *Inspector) succeeded(err error) bool {
	if err != nil {
		in.notify(core.AsDiagnostic(err).Message, ui.Red)
	}
	return err == nil
}

// layOut makes one frame of all the panels.
func (in *Inspector) layOut() {
	body := in.screen
	in.followJob()
	if in.tabBar(body.Top(barHeight)) {
		in.SetOpen(false)
		return
	}
	in.transportBar(body.Bottom(barHeight))
	in.listHeld, in.game.pane = false, ui.Rect{}
	in.releaseWorld()
	script := in.openCutscene()
	in.followOpenSequence(script)
	if script != nil {
		in.atShownMoment(func() { in.layOutCutscene(body, script) })
	} else {
		in.layOutTab(body)
	}
	if in.notice.frames > 0 {
		in.notice.frames--
		in.showNotice()
	}
}

// layOutTab lays out the lists and the page of the current tab, and leaves the rest to the game.
func (in *Inspector) layOutTab(body ui.Rect) {
	u := &in.ui
	var sidebar, page ui.Rect
	switch {
	case in.tab == tabWorld:
		sidebar = body.Left(sidebarWidth)
	case in.beside:
		page = body.Right(math.Round(body.W * 0.44)) // the player is usually in the middle
	case in.tab == tabTests:
		page = body.Left(body.W)
	default:
		sidebar, page = body.Left(sidebarWidth), body.Left(body.W)
	}
	if in.tab == tabWorld {
		in.legend(body.Top(26))
	}
	if in.tab == tabWorld && in.editing != nil {
		in.editWorld(&body)
	} else if u.Clicked(body) {
		in.follow(in.pick(u.Cursor))
	}
	in.world.area = body
	u.Rect(page, ui.Backdrop)
	u.Rect(sidebar, ui.Panel)
	in.atShownMoment(func() {
		if sidebar.W > 0 {
			in.sidebar(sidebar)
		}
		if page.W == 0 {
			in.card(body)
		} else {
			[...]func(ui.Rect){nil, in.scriptsTab, in.eventsTab, in.triggersTab, in.variablesTab, in.problemsTab, in.testsTab}[in.tab](page)
		}
	})
}

func (in *Inspector) tabBar(bar ui.Rect) (closed bool) {
	u := &in.ui
	u.Rect(bar, ui.Panel)
	u.Rect(bar.Bottom(1), ui.Rule)
	counts := [tabs]int{tabProblems: len(in.journal.Problems()) + len(in.textProblems()), tabTests: in.tests.failures()}
	for t, name := range [tabs]string{"World", "Scripts", "Events", "Triggers", "Variables", "Problems", "Tests"} {
		if tab(t) == tabTests && in.editing == nil {
			continue
		}
		ink := ui.Dim
		if count := counts[t]; count > 0 {
			name, ink = u.Join(name, " ", u.Count(count)), ui.Red
		}
		r := bar.Left(u.ButtonWidth(name) + 4)
		if u.Clicked(r) {
			in.showTab(tab(t))
		}
		if underline := r; in.tab == tab(t) {
			u.Rect(r, ui.Raised)
			u.Rect(underline.Bottom(2), ui.Blue)
			ink = ui.Bright
		}
		u.Centred(r, name, ink)
	}
	bar = bar.Inset(4, 0)
	if u.ButtonRight(&bar, "Close", false) {
		closed = true
	}
	if in.editing != nil {
		in.editingButtons(&bar)
	}
	if in.tab != tabWorld && u.ButtonRight(&bar, "Beside the game", in.beside) {
		in.beside = !in.beside
	}
	if in.followed != 0 && u.ButtonRight(&bar, u.Join("Following ", in.label(in.followed), "  ×"), true) {
		in.follow(0)
	}
	return closed
}

func (in *Inspector) showNotice() {
	u := &in.ui
	lines := u.Font.Wrap(in.notice.text, in.screen.W-2*sidebarWidth, 3)
	r := ui.Rect{H: float64(len(lines))*ui.Row + margin}
	for _, line := range lines {
		r.W = max(r.W, u.Font.Width(line)+3*margin)
	}
	r.X, r.Y = in.screen.W-r.W-margin, in.screen.H-barHeight-r.H-margin
	if in.tab == tabScripts {
		r.Y -= footerHeight
	}
	u.Clip(in.screen)
	u.Box(r, 5, ui.Panel.Mix(in.notice.ink, 0.12), in.notice.ink, 1)
	r = r.Inset(1.5*margin, margin/2)
	for _, line := range lines {
		u.Label(r.Top(ui.Row), line, ui.Bright)
	}
}

// follow confines the views and the breakpoints to one entity, or for 0 to none.
func (in *Inspector) follow(id flow.EntityID) {
	in.followed, in.journal.BreakOnly = id, id
	if id != 0 {
		in.scripts.show("", 0)
	}
}

// label returns what an entity is called, or "" for 0.
func (in *Inspector) label(id flow.EntityID) string {
	if id == 0 {
		return ""
	}
	if e := in.shownParts().Engine; in.engine.Entity(id) == nil && e.Entity(id) != nil {
		return cmp.Or(e.Entity(id).Name, e.TemplateOf(e.Entity(id)).Spec.Name) // it exists only in the preview
	}
	return in.format(flow.Ref(id))
}

// format returns a value as text. Each frame asks again, so the text is cached, unless it is a name that may change.
func (in *Inspector) format(value flow.Value) string {
	const most = 1024
	if value.Type() == flow.TypeEntity {
		if entity := in.engine.Entity(value.Entity()); entity == nil || entity.Name != "" {
			return in.journal.Format(value)
		}
	}
	words, known := in.formatted[value]
	if !known {
		if len(in.formatted) == most {
			clear(in.formatted)
		}
		words = in.journal.Format(value)
		in.formatted[value] = words
	}
	return words
}

// seconds formats a number of ticks as a time.
func (in *Inspector) seconds(ticks int64) string {
	u, s := &in.ui, float64(ticks)/float64(in.program.Settings.TickRate)
	if s >= 100 {
		return u.Join(u.Count(int(s)/60), "m", u.Count(int(s)%60/10), u.Count(int(s)%10), "s")
	}
	return u.Join(u.Decimal(s, 'f', 1), "s")
}

func (in *Inspector) ago(entry *journal.Entry) string {
	switch {
	case entry.ID <= in.restored():
		return "before the last restore or reload"
	case entry.Tick == in.engine.Tick:
		return "this tick"
	}
	return in.ui.Join(in.seconds(in.engine.Tick-entry.Tick), " ago")
}
