package inspector

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/watch"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// editing is the state of the editor. Inspector.editing is nil without Options.Folder, and until the first opening.
//
// A view changes the project only through Inspector.change or Inspector.applyEdit. It draws from the draft, and knows by
// the draft's pointer whether what it has worked out is still current.
type editing struct {
	*editor.Session
	draft     *draft
	selection selection
	form      formView
	steps     stepEditor
	graphs    graphEditor
	machine   machineEditor
	overview  overviewView
	world     worldEditor
	// refused is why the game does not run the text as it is, or nil. It then runs the last version without errors.
	refused flow.Diagnostics
	changed bool // the text has changed in this frame

	// afterFrame is what a button has asked to do to the game, which must wait until the views are done with it.
	afterFrame func()

	watcher *watch.Watcher
	noticed atomic.Bool // the watcher has seen a file change
	wrote   bool        // the editor has changed a file since the watcher last did
}

// startEditing opens the project's folder. In a browser, which has none, it copies the loaded project to memory.
func (in *Inspector) startEditing() error {
	loaded, ed := in.parts.Origin, &editing{}
	var store editor.Store = editor.Disk{Path: in.options.Folder}
	var err error
	if runtime.GOOS == "js" {
		store, err = editor.NewMemory(loaded.FS, loaded.Root)
	} else if _, err = os.Stat(in.options.Folder); err == nil {
		ed.watcher, err = watch.Start(filepath.Clean(in.options.Folder), nil, func(*script.Project, flow.Diagnostics) { ed.noticed.Store(true) })
	}
	if err != nil {
		return fmt.Errorf("the scripts cannot be edited: %w", err)
	}
	ed.Session = editor.Open(store, in.parts.Game, loaded.Specs...)
	in.editing = ed
	if ed.SameAs(loaded.FS, loaded.Root) {
		in.showDraft() // a reload would end the history of what has happened so far
	} else {
		in.reloadEdited()
	}
	if ed.refused != nil {
		in.tab = tabProblems
	}
	return nil
}

// Close stops watching Options.Folder, cancels any tests, and closes the inspector. Opening it again starts anew.
func (in *Inspector) Close() {
	in.SetOpen(false)
	if in.editing != nil && in.editing.watcher != nil {
		in.editing.watcher.Stop()
	}
	in.closeTests()
	in.editing, in.triedEditing, in.program = nil, false, nil
}

// Refused returns the errors that keep the game from running the scripts as they are in Options.Folder, or nil.
// The game then runs the last version that had none.
func (in *Inspector) Refused() flow.Diagnostics { return in.textProblems() }

// updateEditing starts the editor when the inspector first shows, and takes in what other programs have changed.
func (in *Inspector) updateEditing() {
	if in.open && in.options.Folder != "" && !in.triedEditing {
		in.triedEditing = true
		in.succeeded(in.startEditing())
	}
	ed := in.editing
	if ed == nil || !ed.noticed.Swap(false) {
		return
	}
	if !ed.wrote || !ed.SameAs(ed.Store, ed.Store.Root()) {
		ed.Reread()
		in.reloadEdited()
	}
	ed.wrote = false
}

// change edits one file, as one step of undo. It reports whether it did, and otherwise shows the reason.
func (in *Inspector) change(label, file string, operations func(*edit.Document) error) bool {
	result, err := in.editing.Prepare(file, operations)
	return in.applyEdit(label, result, err)
}

// applyEdit is change for a result that has been prepared, or the error that came in its place.
func (in *Inspector) applyEdit(label string, result edit.Result, err error) bool {
	if !in.succeeded(err) || !in.write(func() error { return in.editing.Apply(label, result) }) {
		return false
	}
	notes := make([]string, len(result.Notes))
	for i, note := range result.Notes {
		notes[i] = note.String()
	}
	if len(notes) > 0 {
		in.notify(strings.Join(notes, "; "), ui.Amber)
	}
	return true
}

// write runs what changes the session's files. The game and the views follow at the end of the frame, so that no view
// loses what it is drawing.
func (in *Inspector) write(operation func() error) bool {
	ed := in.editing
	before := ed.Project
	err := operation()
	if ed.Project != before {
		ed.wrote, ed.changed, in.notice = true, true, notice{}
		askBeforeLeaving(true)
	}
	return in.succeeded(err)
}

// reloadEdited gives the game the text as it is, unless that has errors.
func (in *Inspector) reloadEdited() {
	ed := in.editing
	ed.refused, ed.changed = nil, false
	if err := in.stage.Reload(ed.Store, ed.Store.Root(), in.parts.Origin.Specs...); !errors.As(err, &ed.refused) {
		in.succeeded(err)
	}
	if in.program == in.engine.Program {
		in.showDraft()
	}
	in.followProgram()
}

// finishEditing ends a frame: it takes the shortcuts that no view has, and lets the game follow the text.
func (in *Inspector) finishEditing() {
	u, ed := &in.ui, in.editing
	in.searchShortcuts()
	switch {
	case u.Shortcut(ui.Ctrl, ebiten.KeyZ):
		in.write(ed.Undo)
	case u.Shortcut(ui.Ctrl|ui.Shift, ebiten.KeyZ), u.Shortcut(ui.Ctrl, ebiten.KeyY):
		in.write(ed.Redo)
	}
	if ed.changed {
		in.reloadEdited()
	}
	if do := ed.afterFrame; do != nil {
		ed.afterFrame = nil
		do()
	}
}

// editingButtons adds undo and redo to the upper bar, and says if the game runs an older version.
func (in *Inspector) editingButtons(bar *ui.Rect) {
	u, ed := &in.ui, in.editing
	memory, isMemory := ed.Store.(*editor.Memory)
	if isMemory && memory.Edited() && (u.ButtonRight(bar, "Download", false) || u.Shortcut(ui.Ctrl, ebiten.KeyS)) {
		if archive, err := memory.Archive(); in.succeeded(err) {
			download("scripts.zip", archive)
			askBeforeLeaving(false)
		}
	}
	if ed.Undoable() != "" || ed.Redoable() != "" {
		in.historyButton(bar, "Redo", ed.Redoable(), ed.Redo)
		in.historyButton(bar, "Undo", ed.Undoable(), ed.Undo)
	}
	running := "Running the last good version"
	if in.parts.Origin.Root == "" {
		running = "The scripts cannot run yet"
	}
	if ed.refused != nil && u.ButtonRight(bar, running, true) {
		in.tab = tabProblems
	}
}

// historyButton is Undo or Redo. With no change to act on it keeps its place, so that the other does not come under the pointer.
func (in *Inspector) historyButton(bar *ui.Rect, label, change string, do func() error) {
	u := &in.ui
	r := bar.Right(u.ButtonWidth(label))
	if change == "" {
		u.Centred(r, label, ui.Faint)
		return
	}
	u.Tooltip(r, change)
	if u.Button(r, label, false) {
		in.write(do)
	}
}
