package inspector

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// legend names the overlay's colours, and switches its layers.
func (in *Inspector) legend(bar ui.Rect) {
	u, w := &in.ui, &in.world
	u.Rect(bar, ui.Panel.Alpha(0.9))
	bar = bar.Inset(margin, 0)
	for layer, name := range (layers{"volumes", "actors", "ranges", "contacts", "names"}) {
		r, ink := bar.Left(u.ButtonWidth(name)+12), [...]ui.Ink{ui.Blue, ui.Amber, ui.Violet, ui.Red, ui.Dim}[layer]
		if u.Clicked(r) {
			w.hidden[layer] = !w.hidden[layer]
		}
		fill := ink
		if w.hidden[layer] {
			fill, ink = 0, ui.Faint
		}
		u.Box(around(r.Left(16).Centre(), 5), 2, fill, ink, 1)
		u.Label(r.Inset(3, 0), name, ink)
	}
	u.WriteRight(&bar, "Click an entity to follow it", ui.Dim)
}

// card sums the followed entity up, in a corner of the world.
func (in *Inspector) card(area ui.Rect) {
	u, e := &in.ui, in.e
	entity := e.Entity(in.followed)
	if entity == nil {
		return
	}
	_, world := in.scene()
	at := world.Pose(entity.ID).At
	lines := []line{{text: fmt.Sprintf("%s at [%.0f, %.0f]", e.Label(entity.ID), at.X, at.Y), ink: ui.Bright}}
	list := func(title string, names []string, ink ui.Ink) {
		if len(names) > 0 {
			lines = append(lines, line{text: title + strings.Join(names, ", "), ink: ink})
		}
	}
	others := func(pairs *core.Relation, sides ...core.Side) (names []string) {
		for _, side := range sides {
			for _, other := range pairs.From(side, core.Index(entity.ID)) {
				if names = append(names, e.Label(e.Entities.At(other).ID)); len(names) > 8 {
					return names
				}
			}
		}
		return names
	}
	list("tagged ", in.tags(entity), ui.Dim)
	list("inside ", others(&e.Inside, core.Left), ui.Green)
	list("holds ", others(&e.Inside, core.Right), ui.Green)
	list("touches ", others(&e.Touching, core.Left, core.Right), ui.Red)
	for run := range e.RunsOn(entity) {
		if len(lines) < 12 {
			lines = append(lines, line{text: e.ScriptOf(run).Name + ": " + in.waits(e.Describe(run)), ink: ui.Amber})
		}
	}
	var width float64
	for _, l := range lines {
		width = max(width, u.Font.Width(l.text))
	}
	area = area.Inset(margin, margin)
	column := area.Left(min(width, 420) + 2*margin)
	r := column.Bottom(float64(len(lines))*ui.Row + margin)
	u.Box(r, 5, ui.Backdrop, ui.Rule, 1)
	r = r.Inset(margin, margin/2)
	for _, l := range lines {
		u.Label(r.Top(ui.Row), l.text, l.ink)
	}
}

// waits says in one line what a run waits for.
func (in *Inspector) waits(info flow.RunInfo) string {
	var words []string
	for _, wait := range info.Waits[:min(len(info.Waits), 6)] {
		words = append(words, wait.What)
	}
	return strings.Join(words, "; ")
}

// tags returns those that an entity, or the game, holds itself.
func (in *Inspector) tags(entity *core.Entity) (names []string) {
	for _, tag := range in.e.Tags.From(core.Left, core.Index(entity.ID)) {
		if in.e.HoldsTag(entity, tag) {
			names = append(names, in.program.Tags.Names[tag])
		}
	}
	return names
}
