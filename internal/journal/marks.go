package journal

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// The bits of Place.Marks.
const (
	reached = 1 << iota
	breaks
)

// marks is coverage and breakpoints. They are kept on the places, where recording finds them at no cost.
type marks struct {
	// BreakOnly, if not 0, is the one entity whose scripts hit breakpoints.
	BreakOnly flow.EntityID
	hit       *flow.Record
	marked    *core.Program // the program whose places have the marks
}

func markReached(place *core.Place) {
	for ; place != nil && place.Marks&reached == 0; place = place.Parent {
		place.Marks |= reached
	}
}

// markPlace marks an entry's place as reached if the entry means that a script has come there, and checks for a
// breakpoint.
func (j *Journal) markPlace(entry *Entry) {
	switch entry.Kind {
	case core.NoteStep, core.NoteStart, core.NoteState, core.NoteTransition, core.NoteNode, core.NoteWire, core.NotePull:
	case core.NoteTimer:
		if entry.Place.Kind != "key" {
			return
		}
	case core.NoteHear:
		if entry.Place == nil || entry.Place.Kind != "node" {
			return
		}
	case core.NoteTrigger:
		// A trigger that is refused has not been reached, but a breakpoint is there to tell why not.
		if entry.Status != flow.Done {
			if Breaks(entry.Place) {
				j.hitBreakpoint(entry)
			}
			return
		}
	case core.NoteFail:
		if entry.Place.Marks&breaks != 0 && entry.Place.Spec != nil && len(entry.Place.Spec.Common().When) > 0 {
			j.hitBreakpoint(entry)
		}
		return
	default:
		return
	}
	markReached(entry.Place)
	// A sequence, a selector or a branch begins with the first thing below it, and has no note of its own.
	for place := entry.Place; ; place = place.Parent {
		if place.Marks&breaks != 0 {
			j.hitBreakpoint(entry)
		}
		if place.Parent == nil || place.Parent.Children[0] != place || !onlyGroups(place.Parent) {
			return
		}
	}
}

// onlyGroups reports whether a place only groups others.
func onlyGroups(place *core.Place) bool {
	if place.Parent == nil || place.Kind == "state" || place.Kind == "node" {
		return false
	}
	return !slices.ContainsFunc(place.Steps, func(s *core.Step) bool { return place.Spec != nil && s.Part != "gate" })
}

func (j *Journal) hitBreakpoint(entry *Entry) {
	if j.hit == nil && (j.BreakOnly == 0 || j.BreakOnly == entry.Self || entry.Kind == core.NoteTrigger) {
		record := j.Record(entry)
		j.hit = &record
	}
}

// TakeHit returns the first record that hit a breakpoint since it was last called.
func (j *Journal) TakeHit() (record flow.Record, ok bool) {
	if j.hit == nil {
		return record, false
	}
	record, j.hit = *j.hit, nil
	return record, true
}

// Breaks reports whether a place has a breakpoint.
func Breaks(place *core.Place) bool { return place.Marks&breaks != 0 }

// Breakable reports whether a place can have a breakpoint. A role or a camera's key cannot, since no script runs there.
func Breakable(place *core.Place) bool {
	switch place.Kind {
	case "state", "on", "when", "after", "done", "node", "wire", "trigger":
		return true
	}
	return place.Parent == nil || place.Spec != nil || place.Kind == "key" && len(place.Steps) > 0 ||
		len(place.Children) > 0 && Breakable(place.Children[0])
}

// SetBreak sets a breakpoint on a place of the engine's program, or takes it away.
func (j *Journal) SetBreak(place *core.Place, on bool) {
	j.sync()
	place.Marks &^= breaks
	if on {
		place.Marks |= breaks
	}
}

// placeKey identifies a place across reloads: its label, and how many places up to it have that label.
type placeKey struct {
	label string
	nth   int
}

func visitPlaceKeys(script *core.Script, visit func(placeKey, *core.Place)) {
	seen := map[string]int{}
	for place := range script.Place.All {
		label := place.Label()
		seen[label]++
		visit(placeKey{label, seen[label]}, place)
	}
}

func hasMarks(script *core.Script) bool {
	for place := range script.Place.All {
		if place.Marks != 0 {
			return true
		}
	}
	return false
}

// copyMarks adds the marks of one program's places to those of another's.
func copyMarks(from, to *core.Program) {
	if from == nil {
		return
	}
	for _, old := range from.Scripts.List {
		if script := to.Scripts.Find(old.Name); script != nil && hasMarks(old) {
			known := map[placeKey]uint8{}
			visitPlaceKeys(old, func(id placeKey, place *core.Place) { known[id] = place.Marks })
			visitPlaceKeys(script, func(id placeKey, place *core.Place) { place.Marks |= known[id] })
		}
	}
}

// Inherit counts as reached all that another journal has seen reached, in its own compilation of the project.
func (j *Journal) Inherit(other *Journal) {
	j.sync()
	copyMarks(other.marked, j.program)
}

// Coverage counts the steps, states, nodes and triggers of a project, other than those of the scripts left out,
// and lists those that have not been reached.
func (j *Journal) Coverage(leaveOut []*core.Script) (c flow.Coverage) {
	j.sync()
	omitted := map[*core.Script]bool{}
	for _, script := range leaveOut {
		omitted[script] = true
	}
	for _, script := range j.program.Scripts.List {
		for place := range script.Place.All {
			counts := place.Kind == "state" || place.Kind == "node" || place.Kind == "trigger"
			if place.Spec != nil {
				counts = place.Parent.Kind != "node"
			}
			if !counts || omitted[script] {
				continue
			}
			c.Total++
			if place.Marks&reached == 0 {
				c.Unreached = append(c.Unreached, spot(place))
			}
		}
	}
	slices.SortStableFunc(c.Unreached, func(a, b flow.Spot) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	return c
}
