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
	parts  Parts
}

func identify(badge Badge, prefab string, at sense.Vec, parts Parts) identity {
	switch {
	case badge.Key != "":
		return identity{Badge: Badge{Key: badge.Key}}
	case badge.Name != "":
		return identity{Badge: badge}
	case prefab != "":
		return identity{prefab: prefab, at: at}
	default:
		return identity{at: at, parts: parts}
	}
}

// vacate keeps the place of one of the game's entities that a restored state knows, until the next tick.
func (h *Host) vacate(rec *record, badge Badge, place Place) {
	rec.flags |= flagGuest | flagLost
	h.amend(rec)
	if !h.Engine.Alive(rec.id) {
		return
	}
	pose, parts := place.over(h.kit(rec.template))
	key := identify(badge, PrefabOf(h.program.Templates[rec.template]), pose.At, *parts)
	h.vacancies[key] = append(h.vacancies[key], place)
	if badge != (Badge{}) {
		h.badges[rec.id] = badge
	}
}

// claim returns the vacancy that one of the game's entities fills, or 0. Of several, it is the youngest.
func (h *Host) claim(g Guest) (flow.EntityID, *Place) {
	if len(h.vacancies) == 0 {
		return 0, nil
	}
	key := identify(g.Badge, g.Prefab, h.positionOf(g), h.partsOf(g.Entity))
	places := h.vacancies[key]
	if len(places) == 0 {
		return 0, nil
	}
	place := &places[len(places)-1]
	if h.vacancies[key] = places[:len(places)-1]; len(places) == 1 {
		delete(h.vacancies, key)
	}
	return place.ID, place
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

// vacant returns the places that wait for the game's entities, oldest first.
func (h *Host) vacant() (places []Place) {
	for _, list := range h.vacancies {
		places = append(places, list...)
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(a.ID, b.ID) })
	return places
}

// dropVacancies removes the entities that the game has not brought back.
func (h *Host) dropVacancies() {
	if len(h.vacancies) > 0 {
		for _, place := range h.vacant() {
			h.amend(h.record(place.ID))
			h.Engine.Remove(place.ID)
		}
		clear(h.vacancies)
	}
}
