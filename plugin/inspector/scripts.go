package inspector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// scriptsView is the live diagram of one run.
type scriptsView struct {
	name    string // of the script that is shown
	run     core.RunID
	pinned  bool // it stays with the run after that has ended
	outline bool // it shows the steps, whatever the kind
	picked  *core.Place

	all      []*core.Script
	listed   []*core.Script
	list     liveList
	revealed string // the script that the list was last scrolled to
	drafter  *diagram.Drafter
	picture  *picture
	viewport viewport
	activity activity
	points   []flow.Vec

	// lastEntry is what last happened at the picked place, and lastText its words, which are costly to make.
	lastEntry journal.Entry
	lastText  string
}

const footerHeight = 48.0

func (v *scriptsView) reload(linked *compile.Linked) {
	*v = scriptsView{
		name: v.name, outline: v.outline, list: v.list, revealed: v.revealed, viewport: v.viewport,
		all: linked.Authored(), drafter: diagram.NewDrafter(linked),
	}
}

// show selects a script and one of its runs. For the run 0, any run will do.
func (v *scriptsView) show(name string, run core.RunID) {
	if name != v.name {
		v.picked = nil
		v.setOutline(false)
	}
	v.name, v.run, v.pinned, v.viewport.manual = name, run, run != 0, false
	v.viewport.pointedAt = false
}

// setOutline switches between the script's own picture and its steps.
func (v *scriptsView) setOutline(outline bool) {
	v.outline, v.picture, v.viewport = outline, nil, viewport{}
}

// reveal shows where an entry happened.
func (in *Inspector) reveal(entry *journal.Entry) {
	v, place := &in.scripts, entry.Place
	if entry.Kind == core.NoteTrigger {
		in.tab, in.why.id, in.triggers.revealed = tabTriggers, entry.ID, place
		return
	}
	if !in.inDiagram(place) {
		return
	}
	if in.followed != entry.Self {
		in.follow(0)
	}
	v.show(place.Script.Name, entry.Run)
	if in.editing != nil {
		in.editing.overview.open = false
	}
	in.tab = tabScripts
	in.selectPlace(in.drawnPlace(place))
	if outline := place.Spec != nil && place.Parent.Kind != "node"; outline != v.outline {
		v.setOutline(outline)
	}
}

// inDiagram reports whether a place is in one of the diagrams, and not from before a reload.
func (in *Inspector) inDiagram(place *core.Place) bool {
	return place != nil && place.Script.Name != "" && in.program.Scripts.Find(place.Script.Name) == place.Script
}

// appendScripts appends the followed entity's scripts, or else all, those that run first.
func (in *Inspector) appendScripts(list []*core.Script, filter string) []*core.Script {
	e := in.engine
	if in.followed != 0 {
		if entity := e.Entity(in.followed); entity != nil {
			for run := range e.RunsOn(entity) {
				if script := e.ScriptOf(run); !slices.Contains(list, script) {
					list = append(list, script)
				}
			}
		}
		return list
	}
	for _, running := range [...]bool{true, false} {
		for _, script := range in.scripts.all {
			if in.isRunning(script) == running && matches(script.Name, filter) {
				list = append(list, script)
			}
		}
	}
	return list
}

// isRunning reports whether a script that is drawn has a run.
func (in *Inspector) isRunning(script *core.Script) bool {
	live := in.liveScript(script)
	return live != nil && in.engine.Running(live)
}

func kindInk(kind flow.Kind) ui.Ink { return [...]ui.Ink{ui.Green, ui.Amber, ui.Blue, ui.Violet}[kind] }

func (in *Inspector) scriptList(area ui.Rect) {
	u, v := &in.ui, &in.scripts
	if in.needsRows(&v.list, in.listKey(), len(v.all)) {
		v.listed = in.appendScripts(v.listed[:0], in.entities.wanted)
	}
	scripts := v.listed
	in.heading(&area, "Scripts", u.Count(len(scripts)))
	if in.editing != nil {
		in.scriptListButtons(area.Top(barHeight).Inset(2, 0))
	}
	if v.revealed != v.name {
		v.revealed = v.name
		if at := slices.IndexFunc(scripts, func(script *core.Script) bool { return script.Name == v.name }); at >= 0 {
			v.list.Reveal(at, ui.Row, area.H)
		}
	}
	u.List(area, &v.list.ListState, len(scripts), ui.Row, func(i int, r ui.Rect) {
		script, ink := scripts[i], ui.Dim
		if u.Item(r, script.Name == v.name) {
			v.show(script.Name, 0)
			in.selectPlace(nil)
		}
		if in.editing != nil {
			in.scriptRowMenu(&r, script.Name)
		}
		r = r.Inset(margin, 0)
		u.Centred(r.Left(12), "TMGS"[script.Kind:][:1], kindInk(script.Kind))
		r.Left(6)
		if in.isRunning(script) {
			ink = ui.Bright
			if in.followed == 0 {
				u.WriteRight(&r, u.Count(int(in.engine.RunCounts[in.liveScript(script).Index])), ui.Green)
			}
		}
		u.Label(r, script.Name, ink)
	})
}

// nextRun returns the run of a script that comes after one, or before it, or 0 if none runs.
func (in *Inspector) nextRun(script *core.Script, from core.RunID, direction int32) core.RunID {
	e := in.engine
	for i, last := int32(1), e.Runs.Last(); i <= last+1 && e.Running(script); i++ {
		run := e.Runs.At((core.Index(from)%(last+1) + direction*i + last + 1) % (last + 1))
		if run.ID != 0 && run.Script == script.Index && (in.followed == 0 || run.Self == in.followed) {
			return run.ID
		}
	}
	return 0
}

// pickScriptAndRun returns the script that is to be shown, having picked a run of it: one that lives, or else the latest.
func (in *Inspector) pickScriptAndRun() *core.Script {
	v := &in.scripts
	if v.name == "" || in.drawnProgram().Scripts.Find(v.name) == nil {
		scripts := in.appendScripts(nil, "")
		if len(scripts) == 0 {
			return nil
		}
		v.show(scripts[0].Name, 0)
	}
	drawn := in.drawnProgram().Scripts.Find(v.name)
	if drawn == nil {
		return nil // it runs, but has gone from the text
	}
	script := in.liveScript(drawn)
	if script == nil {
		v.run = 0
	} else if run := in.engine.Run(v.run); run != nil && run.Script == script.Index {
		v.pinned = false
	} else if !v.pinned {
		if live := in.nextRun(script, 0, 1); live != 0 {
			v.run = live
		} else if latest := v.activity.latestRun(in, script); latest != 0 {
			v.run = latest
		}
	}
	return drawn
}

func (in *Inspector) scriptsTab(page ui.Rect) {
	u, v := &in.ui, &in.scripts
	script := in.pickScriptAndRun()
	if in.editing != nil && len(v.all) == 0 {
		in.noScripts(page)
		return
	}
	if in.editing != nil && in.editing.overview.open {
		in.drawOverview(page)
		return
	}
	if script == nil {
		u.Centred(page, "No script runs here.", ui.Dim)
		return
	}
	live := in.liveScript(script)
	v.activity.update(in, live, v.run)
	header, footer := page.Top(barHeight+2*ui.Row+2), page.Bottom(footerHeight)
	defer in.drawForm(in.cutScriptForm(&page), "Click a step, a state, a transition or a node to change its fields here.")
	u.Clip(page)
	if script.Kind == flow.KindSequence && !v.outline {
		in.drawTimeline(page, script, false)
	} else {
		in.drawPicture(page, script)
	}
	u.Clip(in.screen)
	in.footer(footer)
	in.header(header, script)
}

func (in *Inspector) header(area ui.Rect, script *core.Script) {
	in.ui.Rect(area, ui.Panel)
	in.ui.Rect(area.Bottom(1), ui.Rule)
	in.headerBar(area.Top(barHeight).Inset(4, 0), script)
	in.facts(cmp.Or(in.liveScript(script), script), area.Top(ui.Row).Inset(margin, 0), area.Top(ui.Row).Inset(margin, 0))
}

// headerBar has a script's name and buttons. It returns the room that is left between them.
func (in *Inspector) headerBar(bar ui.Rect, script *core.Script) ui.Rect {
	u, v := &in.ui, &in.scripts
	if u.ButtonRight(&bar, "Fit", false) {
		v.viewport.fit()
	}
	if script.Kind != flow.KindTree && u.ButtonRight(&bar, "Steps", v.outline) {
		v.setOutline(!v.outline)
	}
	if in.editing != nil && v.picture != nil && v.picture.outline {
		in.stepButtons(&bar)
	}
	in.machineButtons(&bar)
	if in.showsGraph(script) {
		in.editing.graphs.buttons(&bar)
	}
	live := in.liveScript(script)
	if in.editing != nil && live != nil {
		in.restartButton(&bar, live)
	}
	if in.editing != nil && script.Kind == flow.KindSequence && !in.beside {
		in.triggersButton(&bar, script.Name)
	}
	if in.followed == 0 && in.isRunning(script) && in.engine.RunCounts[live.Index] > 1 {
		for i, label := range [...]string{"Next run", "Previous"} {
			if u.ButtonRight(&bar, label, false) {
				v.run, v.pinned = in.nextRun(live, v.run, int32(1-2*i)), false
			}
		}
	}
	bar.Left(4)
	u.Write(&bar, script.Kind.String(), kindInk(script.Kind))
	u.Write(&bar, script.Name, ui.Bright)
	if self := v.activity.self; self != 0 {
		u.Write(&bar, u.Join("on ", in.label(self)), ui.Dim)
	}
	return bar
}

// footer tells about the part of the diagram that was clicked.
func (in *Inspector) footer(area ui.Rect) {
	u, v := &in.ui, &in.scripts
	u.Rect(area, ui.Panel)
	u.Rect(area.Top(1), ui.Rule)
	place := v.picked
	area = area.Inset(margin, 0)
	if place == nil && v.picture != nil && in.showsGraph(v.picture.Script) {
		u.Label(area, graphHint, ui.Faint)
		return
	}
	if _, editable := in.shownMachine(); editable && place == nil {
		u.Label(area, "Drag from a state to add a transition, or drag an arrow to another state. Right-click for more.", ui.Faint)
		return
	}
	if place == nil && v.picture == nil {
		u.Label(area, "Click a key to see where it is written. Turn the wheel to zoom, and drag with the right button to pan.", ui.Faint)
		return
	}
	if place == nil {
		u.Label(area, "Click a box to break on it or to ask why. Drag to pan, and turn the wheel to zoom.", ui.Faint)
		return
	}
	bar := area.Top(26)
	live := in.livePlace(place)
	if live != nil {
		in.breakButton(&bar, live)
	}
	entry, happened := v.activity.last[live]
	if happened && u.ButtonRight(&bar, "Why", false) {
		in.tab, in.why.id = tabEvents, entry.ID
	}
	if called := v.activity.called[live]; called != nil && u.ButtonRight(&bar, u.Join("Open ", in.engine.ScriptOf(called).Name), false) {
		if called.Self != in.followed {
			in.follow(0)
		}
		v.show(in.engine.ScriptOf(called).Name, called.ID)
	}
	where := place.Pos.File
	if in.editing != nil {
		// The folder's path may be long enough to crowd out the label.
		where = strings.TrimPrefix(where, u.Join(in.editing.Store.Root(), "/"))
	}
	if place.Pos.Line != 0 {
		where = u.Join(where, ":", u.Count(place.Pos.Line), ":", u.Count(place.Pos.Column))
	}
	u.Write(&bar, where, ui.Dim)
	u.Label(bar, place.Label(), ui.Bright)
	if message := in.errorAt(place); message != "" {
		u.Label(area.Top(ui.Row-2), message, ui.Red)
	} else if happened {
		if entry != v.lastEntry {
			v.lastEntry = entry
			v.lastText = cmp.Or(in.journal.Detail(&v.lastEntry), in.journal.Record(&v.lastEntry).String())
		}
		u.Label(area.Top(ui.Row-2), u.Join(in.ago(&v.lastEntry), ": ", v.lastText), entryInk(&v.lastEntry))
	}
}

func (in *Inspector) breakButton(bar *ui.Rect, place *core.Place) {
	if on := journal.Breaks(place); journal.Breakable(place) && in.ui.ButtonRight(bar, "Break here", on) {
		in.journal.SetBreak(place, !on)
	}
}
