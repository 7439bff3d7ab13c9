package inspector

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// activity is what one run has done, read from the journal as that grows, and where its threads stand.
type activity struct {
	script *core.Script
	id     core.RunID
	run    *core.Run // nil if the run has ended
	self   flow.EntityID
	from   uint64 // entries up to this one are from before a restore, and are ignored
	read   uint64 // the last entry that has been looked at

	last          map[*core.Place]journal.Entry
	pulled        map[output]pull
	transition    journal.Entry
	failure       journal.Entry
	end           journal.Entry
	left, entered *core.Place // the states before and after the transition

	waiting map[*core.Place]*core.Thread
	active  map[*core.Place]bool // the places that hold a waiting one
	called  map[*core.Place]*core.Run
	focus   *core.Place

	searched search
}

// search is how far the journal has been searched for a run of a script.
type search struct {
	script   *core.Script
	followed flow.EntityID
	upTo     uint64
	found    core.RunID
}

// output is one output of a query node.
type output struct {
	node *core.Place
	name string
}

// pull is the value that was last read from an output.
type pull struct {
	value flow.Value
	tick  int64
}

// latestRun returns the last run of a script that the journal knows, or 0.
func (a *activity) latestRun(in *Inspector, script *core.Script) core.RunID {
	s, horizon := &a.searched, in.lastShownEntry()
	if s.script != script || s.followed != in.followed || s.upTo > horizon {
		*s = search{script: script, followed: in.followed}
	}
	for entry := range in.journal.Before(horizon + 1) {
		if entry.ID <= s.upTo {
			break
		}
		if entry.Kind == core.NoteEnd && entry.Place == script.Place && (in.followed == 0 || entry.Self == in.followed) {
			s.found = entry.Run
			break
		}
	}
	s.upTo = horizon
	return s.found
}

// update reads the journal's new entries about a run, and finds where its threads stand.
func (a *activity) update(in *Inspector, script *core.Script, id core.RunID) {
	horizon, from := in.lastShownEntry(), in.restored()
	if a.script != script || a.id != id || a.read > horizon || a.from != from {
		*a = activity{
			script: script, id: id, from: from, read: from, searched: a.searched, last: map[*core.Place]journal.Entry{}, pulled: map[output]pull{},
			waiting: map[*core.Place]*core.Thread{}, active: map[*core.Place]bool{}, called: map[*core.Place]*core.Run{},
		}
	}
	for entry := range in.journal.After(a.read) {
		if entry.ID > horizon {
			break
		}
		if entry.Run == id && id != 0 && entry.Place != nil && entry.Place.Script == script {
			a.addEntry(in.journal, entry)
		}
	}
	a.read, a.focus = horizon, nil
	clear(a.waiting)
	clear(a.active)
	clear(a.called)
	a.run = in.engine.Run(id)
	if a.run != nil {
		a.self = a.run.Self
		a.addThread(in.engine, in.engine.Threads.At(a.run.Root))
	}
}

func (a *activity) addEntry(log *journal.Journal, entry *journal.Entry) {
	a.self = entry.Self
	switch entry.Kind {
	case core.NoteRaise, core.NoteWake, core.NoteDefer:
		return
	case core.NoteEnd:
		a.end = *entry
	case core.NoteFail:
		a.failure = *entry
	case core.NoteTransition:
		a.transition, a.left, a.entered = *entry, a.entered, nil
	case core.NoteState:
		a.entered = entry.Place
	case core.NotePull:
		a.pulled[output{entry.Place, entry.Detail}] = pull{log.Value(entry, 0), entry.Tick}
	case core.NoteDiscard:
		if entry.Place.Kind == "state" {
			return
		}
	}
	a.last[entry.Place] = *entry
	// The places above a step count as reached too: those that only group steps have no entries of their own, and the
	// others may still show an old failure.
	for place := entry.Place.Parent; place != nil && entry.Kind == core.NoteStep; place = place.Parent {
		if old, known := a.last[place]; !known || old.Kind == core.NoteFail || len(place.Steps) == 0 && place.Kind != "node" {
			a.last[place] = *entry
		}
	}
}

func (a *activity) addThread(e *core.Engine, t *core.Thread) {
	place := e.StepOf(t).Place
	if a.waiting[place] == nil {
		a.waiting[place] = t
	}
	for above := place.Parent; above != nil && !a.active[above]; above = above.Parent {
		a.active[above] = true
	}
	a.focus = place
	for child := range e.Children(t) {
		if child.Run == t.Run {
			a.addThread(e, child)
		} else {
			a.called[place] = e.RunOf(child)
		}
	}
}

// glowTicks is how long what has just happened stays lit.
const glowTicks = 45

// glow returns how brightly to light what happened in a tick, fading from 1 to 0.
func (in *Inspector) glow(tick int64) float64 {
	return min(max(1-float64(in.engine.Tick-tick)/glowTicks, 0), 1)
}

// boxStyle is how a box is drawn, with a note on how it stands.
type boxStyle struct {
	fill, edge, ink ui.Ink
	note            string
	noteInk         ui.Ink
}

func (in *Inspector) styleOf(place *core.Place) boxStyle {
	a, l := &in.scripts.activity, boxStyle{fill: ui.Panel, edge: ui.Rule, ink: ui.Dim}
	if message := in.errorAt(place); message != "" {
		return boxStyle{ui.Raised.Mix(ui.Red, 0.2), ui.Red, ui.Bright, message, ui.Red}
	}
	place = in.livePlace(place)
	if place == nil {
		return l
	}
	entry, happened := a.last[place]
	if place.Kind == "node" && len(place.Children) > 0 && a.last[place.Children[0]].Kind == core.NoteFail {
		entry = a.last[place.Children[0]]
	}
	if happened {
		glow := in.glow(entry.Tick)
		l.fill, l.edge, l.ink = ui.Raised.Mix(ui.Green, 0.15*glow), ui.Faint.Mix(ui.Green, glow), ui.Bright
		switch entry.Kind {
		case core.NoteFail:
			l.fill, l.edge, l.note, l.noteInk = ui.Raised.Mix(ui.Red, 0.2), ui.Red, in.withoutCondition(in.journal.Detail(&entry), "gate failed"), ui.Red
		case core.NoteFalse:
			l.note, l.noteInk = in.withoutCondition(entry.Detail, "false"), ui.Dim
		case core.NoteDiscard:
			l.note, l.noteInk = in.withoutCondition(entry.Detail, in.ui.Join("let ", entry.Event.Name, " pass")), ui.Dim
		case core.NoteCancel:
			l.note, l.noteInk = "cancelled", ui.Dim
		}
	}
	if t := a.waiting[place]; t != nil && place.Parent != nil {
		passed := ""
		if happened && entry.Kind == core.NoteDiscard {
			passed = in.ui.Join("; ", l.note)
		}
		l = boxStyle{ui.Raised.Mix(ui.Amber, 0.28), ui.Amber, ui.Bright, in.ui.Join(in.waitNote(t), passed), ui.Amber}
	} else if a.active[place] {
		l.edge, l.ink = ui.Amber.Mix(ui.Rule, 0.25), ui.Bright
	}
	return l
}

// withoutCondition leaves a condition's text out of a reason, since the box shows it.
func (in *Inspector) withoutCondition(reason, instead string) string {
	if _, values, found := strings.Cut(reason, " does not hold"); found && strings.HasPrefix(reason, "the condition ") {
		return in.ui.Join(instead, values)
	}
	return reason
}

// waitNote says how long a thread has waited, how long it has left, and on which values it waits.
func (in *Inspector) waitNote(t *core.Thread) string {
	place, wait := in.engine.StepOf(t).Place, in.engine.Waited(t)
	note := in.seconds(in.engine.Tick - wait.Since)
	if place.Kind != "state" {
		note = in.ui.Join("waiting ", note)
	}
	switch place.Spec.(type) {
	case flow.WaitUntil, flow.Walk: // their timers poll, and are no deadline
	default:
		if wait.Left > 0 {
			note = in.ui.Join(note, ", ", in.seconds(wait.Left), " left")
		}
	}
	if values, ok := strings.CutPrefix(wait.What, place.Label()); ok && place.Spec != nil {
		note = in.ui.Join(note, values)
	}
	return note
}
