package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// followRenamedResults gives the saved variables of a frame the names that their steps give with `as` now.
func (in *scriptMatch) followRenamedResults(frame *core.Layout, saved []Variable) {
	for i := range saved {
		old := &saved[i]
		if _, found := in.slot(frame, *old); found || !refers(old.Place, in.Forward) {
			continue
		}
		for _, v := range frame.List {
			isSaved := func(other Variable) bool { return other.Place == old.Place && other.Name == v.Name }
			if v.GivenByAs && v.Place == in.place(old.Place-1) && v.Type.Plain().String() == old.Type && !slices.ContainsFunc(saved, isSaved) {
				old.Name, old.Nth = v.Name, 0
			}
		}
	}
}
