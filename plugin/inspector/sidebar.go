package inspector

import (
	"math"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// entityList is the entities that pass the filter, the named ones first.
type entityList struct {
	filter, wanted string // as typed, and without spaces around it
	ids, nameless  []flow.EntityID
	list           liveList
}

// matches reports whether a text has a filter in it, in either case.
func matches(text, filter string) bool {
	for at := 0; at+len(filter) <= len(text); at++ {
		if strings.EqualFold(text[at:at+len(filter)], filter) {
			return true
		}
	}
	return false
}

func (in *Inspector) listEntities() {
	e, l := in.engine, &in.entities
	l.wanted = strings.TrimSpace(l.filter)
	// Following an entity does not change this list, so the click that does so must not refresh it.
	key := in.listKey()
	key.followed = 0
	if !in.needsRows(&l.list, key, e.Entities.Len()) {
		return
	}
	l.ids, l.nameless = l.ids[:0], l.nameless[:0]
	for entity := range e.Entities.All() {
		switch {
		case entity.ID == 0 || l.wanted != "" && !in.matchesEntity(entity, l.wanted):
		case entity.Name != "":
			l.ids = append(l.ids, entity.ID)
		default:
			l.nameless = append(l.nameless, entity.ID)
		}
	}
	l.ids = append(l.ids, l.nameless...)
}

// matchesEntity reports whether an entity's name, or one of its tags or scripts, has the filter in it.
func (in *Inspector) matchesEntity(entity *core.Entity, filter string) bool {
	e := in.engine
	for _, tag := range e.Tags.From(core.Left, core.Index(entity.ID)) {
		if matches(e.Program.Tags.Names[tag], filter) {
			return true
		}
	}
	for run := range e.RunsOn(entity) {
		if matches(e.ScriptOf(run).Name, filter) {
			return true
		}
	}
	return matches(e.Label(entity.ID), filter)
}

func (in *Inspector) sidebar(area ui.Rect) {
	u, l := &in.ui, &in.entities
	u.Rect(area.Right(1), ui.Rule)
	u.Field(area.Top(barHeight).Inset(3, 0), "filter", &l.filter, "Filter: name, tag or script")
	in.listEntities()
	if in.game.pane.W > 0 { // above a timeline there is room for only one list
		in.scriptList(area)
		return
	}
	if in.tab == tabScripts {
		in.scriptList(area.Top(math.Round(area.H * 0.58)))
	}
	in.heading(&area, "Entities", u.Count(len(l.ids)))
	u.List(area, &l.list.ListState, len(l.ids), ui.Row, func(i int, r ui.Rect) {
		id := l.ids[i]
		if u.Item(r, id == in.followed) {
			if id == in.followed {
				id = 0
			}
			in.follow(id)
		}
		r = r.Inset(margin, 0)
		runs, ink := 0, ui.Faint // for one that has gone while the list held still
		if entity := in.engine.Entity(l.ids[i]); entity != nil {
			ink = ui.Dim
			for range in.engine.RunsOn(entity) {
				runs++
			}
		}
		if runs > 0 {
			ink = ui.Bright
			u.WriteRight(&r, u.Count(runs), ui.Green)
		}
		u.Label(r, in.label(l.ids[i]), ink)
	})
}

// heading takes the title of a section off the top of an area.
func (in *Inspector) heading(area *ui.Rect, title, aside string) {
	r := area.Top(ui.Row + 2)
	in.ui.Rect(r, ui.Raised)
	r = r.Inset(margin, 0)
	in.ui.WriteRight(&r, aside, ui.Dim)
	in.ui.Label(r, title, ui.Blue)
}
