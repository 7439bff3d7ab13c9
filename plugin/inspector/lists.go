package inspector

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// liveList is the state of a list whose rows come and go as the game runs.
type liveList struct {
	ui.ListState
	key   listKey
	frame int64 // in which its rows were last collected
}

// listKey is all that a list's rows depend on, apart from the game's own progress.
type listKey struct {
	filter   string
	followed flow.EntityID
	past     *moment
	program  *core.Program
	epoch    uint32
	edits    int
}

// A list of up to shortList rows is collected in each frame, and a longer one only once in relistEvery frames.
const shortList, relistEvery = 1000, 15

func (in *Inspector) listKey() listKey {
	return listKey{in.entities.wanted, in.followed, in.past, in.program, in.engine.Epoch, in.edits}
}

// needsRows reports whether the rows of a list of a size are to be collected again, which the caller must then do.
// While the pointer is on a row, only what the user does changes the list, so that a click hits the row it was aimed at.
func (in *Inspector) needsRows(list *liveList, key listKey, size int) bool {
	if key == list.key {
		if in.ui.PointsAt(&list.ListState) {
			in.listHeld = true
			return false
		}
		if size > shortList && in.frames-list.frame < relistEvery {
			return false
		}
	}
	list.key, list.frame = key, in.frames
	return true
}
