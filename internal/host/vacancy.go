package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// identity is what one of the game's entities is known by after a restore:
// its key, else its name, else where it stands and its prefab or parts.
type identity struct {
	Badge
	prefab string
	at     sense.Vec
	parts  int // their number in vacancies.parts, since a key of their size is slow to hash
}

// vacancies are the game's entities that a restored state knows, and that the game has yet to attach.
type vacancies struct {
	byIdentity map[identity]*[]vacancy
	parts      map[Parts]int
	count      int
}

type vacancy struct {
	id    flow.EntityID
	place *Place // nil if it is as declared
}

func (v vacancy) placed() *Place {
	if v.place == nil {
		return &Place{ID: v.id}
	}
	return v.place
}

func (v *vacancies) identify(badge Badge, prefab string, at sense.Vec, parts *Parts) identity {
	switch {
	case badge.Key != "":
		return identity{Badge: Badge{Key: badge.Key}}
	case badge.Name != "":
		return identity{Badge: badge}
	case prefab != "":
		return identity{prefab: prefab, at: at}
	case *parts == Parts{}:
		return identity{at: at}
	}
	number := v.parts[*parts]
	if number == 0 {
		number = len(v.parts) + 1
		v.parts[*parts] = number
	}
	return identity{at: at, parts: number}
}

// vacate keeps the place of one of the game's entities that a restored state knows, until the next tick.
func (h *Host) vacate(rec *record, badge Badge, place *Place) {
	rec.flags |= flagGuest | flagLost
	h.amend(rec)
	if !h.Engine.Alive(rec.id) {
		return
	}
	v := &h.vacancies
	if v.byIdentity == nil {
		v.byIdentity, v.parts = map[identity]*[]vacancy{}, map[Parts]int{}
	}
	pose, parts := place.over(h.kit(rec.template))
	key := v.identify(badge, PrefabOf(h.program.Templates[rec.template]), pose.At, parts)
	list := v.byIdentity[key]
	if list == nil {
		list = new([]vacancy)
		v.byIdentity[key] = list
	}
	*list = append(*list, vacancy{rec.id, place})
	if v.count++; badge != (Badge{}) {
		h.badges[rec.id] = badge
	}
}

// claim returns the vacancy that one of the game's entities fills, if any. Of several, it is the youngest.
func (h *Host) claim(g Guest) (claimed vacancy, ok bool) {
	v := &h.vacancies
	if v.count == 0 {
		return vacancy{}, false
	}
	parts := h.partsOf(g.Entity)
	list := v.byIdentity[v.identify(g.Badge, g.Prefab, h.positionOf(g), &parts)]
	if list == nil || len(*list) == 0 {
		return vacancy{}, false
	}
	last := len(*list) - 1
	claimed, *list = (*list)[last], (*list)[:last]
	if v.count--; v.count == 0 {
		*v = vacancies{}
	}
	return claimed, h.record(claimed.id) != nil
}

func (h *Host) positionOf(g Guest) sense.Vec {
	if g.Body != nil {
		return g.Body.Position()
	}
	if h.GetPosition != nil {
		if at, ok := h.GetPosition(g.Entity); ok {
			return sense.Vec(at)
		}
	}
	if t := h.transform(g.Entity); t != nil {
		return poseOf(t).At
	}
	return sense.Vec{}
}

// vacant returns the vacancies, oldest first.
func (h *Host) vacant() (all []vacancy) {
	if h.vacancies.count == 0 {
		return nil
	}
	for _, list := range h.vacancies.byIdentity {
		all = append(all, *list...)
	}
	all = slices.DeleteFunc(all, func(v vacancy) bool { return h.record(v.id) == nil }) // the stage has been closed
	slices.SortFunc(all, func(a, b vacancy) int { return cmp.Compare(a.id, b.id) })
	return all
}

// dropVacancies removes the entities that the game has not brought back.
func (h *Host) dropVacancies() {
	for _, v := range h.vacant() {
		h.amend(h.record(v.id))
		h.Engine.Remove(v.id)
	}
	h.vacancies = vacancies{}
}
