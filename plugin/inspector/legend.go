package inspector

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// legend names the overlay's colours, and switches its layers.
func (in *Inspector) legend(bar ui.Rect) {
	u, w := &in.ui, &in.world
	u.Rect(bar, ui.Panel)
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
		u.Box(ui.Around(r.Left(16).Centre(), 5), 2, fill, ink, 1)
		u.Label(r.Inset(3, 0), name, ink)
	}
	u.WriteRight(&bar, "Click an entity to follow it", ui.Dim)
}

const cardWidth = 420

// card sums the followed entity up, in a corner of the world.
func (in *Inspector) card(area ui.Rect) {
	u, e := &in.ui, in.engine
	entity := e.Entity(in.followed)
	if entity == nil {
		return
	}
	_, world := in.scene()
	at := world.Pose(entity.ID).At
	lines := make([]line, 0, 12)
	lines = append(lines, line{text: u.Join(in.label(entity.ID), " at [", u.Decimal(at.X, 'f', 0), ", ", u.Decimal(at.Y, 'f', 0), "]"), ink: ui.Bright})
	tags := ""
	for tag := range in.tags(entity) {
		tags = in.appendItem(tags, ", ", tag)
		if u.Font.Width(tags) > cardWidth {
			break
		}
	}
	for _, l := range [...]line{
		{lead: "tagged ", text: tags, ink: ui.Dim},
		{lead: "inside ", text: in.pairedNames(entity, &e.Inside, core.Left), ink: ui.Green},
		{lead: "holds ", text: in.pairedNames(entity, &e.Inside, core.Right), ink: ui.Green},
		{lead: "touches ", text: in.pairedNames(entity, &e.Touching, core.Left, core.Right), ink: ui.Red},
	} {
		if l.text != "" {
			lines = append(lines, line{text: u.Join(l.lead, l.text), ink: l.ink})
		}
	}
	for run := range e.RunsOn(entity) {
		if len(lines) == cap(lines) {
			break
		}
		lines = append(lines, line{text: u.Join(e.ScriptOf(run).Name, ": ", in.waits(run)), ink: ui.Amber})
	}
	var width float64
	for _, l := range lines {
		width = max(width, u.Font.Width(l.text))
	}
	area = area.Inset(margin, margin)
	column := area.Left(min(width, cardWidth) + 2*margin)
	r := column.Bottom(float64(len(lines))*ui.Row + margin)
	u.Box(r, 5, ui.Backdrop, ui.Rule, 1)
	r = r.Inset(margin, margin/2)
	for _, l := range lines {
		u.Label(r.Top(ui.Row), l.text, l.ink)
	}
}

// pairedNames names the first few entities that one is paired with.
func (in *Inspector) pairedNames(entity *core.Entity, pairs *core.Relation, sides ...core.Side) (names string) {
	left := 9
	for _, side := range sides {
		for _, other := range pairs.From(side, core.Index(entity.ID)) {
			names, left = in.appendItem(names, ", ", in.label(in.engine.Entities.At(other).ID)), left-1
			if left == 0 {
				return names
			}
		}
	}
	return names
}

// waits says in one line what a run waits for.
func (in *Inspector) waits(run *core.Run) (words string) {
	var room [32]flow.Waited
	waits := in.engine.AppendWaits(room[:0], in.engine.Threads.At(run.Root))
	for _, wait := range waits[:min(len(waits), 6)] {
		words = in.appendItem(words, "; ", wait.What)
	}
	return words
}

// tags yields those that an entity, or the game, holds itself.
func (in *Inspector) tags(entity *core.Entity) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, tag := range in.engine.Tags.From(core.Left, core.Index(entity.ID)) {
			if in.engine.HoldsTag(entity, tag) && !yield(in.program.Tags.Names[tag]) {
				return
			}
		}
	}
}
