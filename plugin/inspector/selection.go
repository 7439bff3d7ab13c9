package inspector

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
)

// selection is the value in the text that the form shows. Unlike a place, it outlasts an edit. In a picture,
// scriptsView.picked is the place that stands for it.
type selection struct {
	file string // "" if nothing is selected
	path edit.Path
}

// selectPlace picks a place of the picture, or for nil none.
func (in *Inspector) selectPlace(place *core.Place) {
	in.scripts.picked = place
	if in.editing == nil {
		return
	}
	in.editing.selection = selection{}
	if place == nil {
		return
	}
	if path, found := in.pathOf(place); found {
		in.editing.selection = selection{place.Pos.File, path}
	}
}

// selectPath selects a value in the text, such as one that has just been inserted, or a declaration outside all scripts.
func (in *Inspector) selectPath(file string, path edit.Path) {
	in.editing.selection = selection{file, path}
	in.restoreSelection()
}

// restoreSelection picks the place of the script that is shown which stands for the selection, if there is one.
func (in *Inspector) restoreSelection() {
	selected, script := in.editing.selection, in.drawnProgram().Scripts.Find(in.scripts.name)
	in.scripts.picked = nil
	if selected.file == "" || script == nil || script.Place.Pos.File != selected.file {
		return
	}
	wanted := selected.path.String()
	var visit func(place *core.Place)
	visit = func(place *core.Place) {
		if path, found := in.pathOf(place); found && path.String() == wanted && (in.scripts.picked == nil || place.Spec != nil) {
			in.scripts.picked = place
		}
		for _, child := range place.Children {
			visit(child)
		}
	}
	visit(script.Place)
}
