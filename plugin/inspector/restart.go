package inspector

import (
	"bytes"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// levelStart is a save of the moment at which a level was last loaded, to which "Restart the level" goes back.
type levelStart struct {
	save   bytes.Buffer
	loaded []string // the levels that were loaded in the last frame
	now    []string
	epoch  uint32 // in which it was made
}

// noteLevelStart saves the game if a level has been loaded since the last frame. Its scripts have not started by then.
func (in *Inspector) noteLevelStart() {
	start := &in.levelStart
	if in.options.Folder == "" || in.parts.Linked == nil || in.stage.Previewing() {
		return
	}
	start.now = in.stage.AppendLevels(start.now[:0])
	isNew := func(level string) bool { return !slices.Contains(start.loaded, level) }
	startsOver := in.engine.Tick == 0 && in.engine.Epoch != start.epoch
	if start.save.Len() == 0 || startsOver || slices.ContainsFunc(start.now, isNew) {
		start.save.Reset()
		start.epoch = in.engine.Epoch
		in.succeeded(in.stage.Save(&start.save))
	}
	start.loaded, start.now = start.now, start.loaded
}

func (in *Inspector) restartLevel() {
	in.endPreview()
	start := &in.levelStart
	if in.succeeded(in.stage.Restore(bytes.NewReader(start.save.Bytes()))) {
		start.loaded, in.past = in.stage.AppendLevels(start.loaded[:0]), nil
	}
}

// restartButton offers to run the script that is shown from its top. It stands out if that has ended, since an edit
// then has no effect.
func (in *Inspector) restartButton(bar *ui.Rect, script *core.Script) {
	run := in.scripts.activity.run
	label := "Restart"
	if run == nil {
		label = "Run it"
	}
	if !in.ui.ButtonRight(bar, label, run == nil && in.editing.Undoable() != "") {
		return
	}
	self, inputs, stopped := in.usualEntity(script), []flow.Arg(nil), core.RunID(0)
	if run != nil {
		self, stopped = run.Self, run.ID
		for _, input := range script.Inputs {
			if value := *in.engine.Slot(in.engine.Threads.At(run.Root), input); value.IsSet() {
				inputs = append(inputs, flow.Arg{Name: input.Name, Value: value})
			}
		}
	}
	in.editing.afterFrame = func() {
		in.endPreview()
		in.apply(core.Input{Op: core.OpStop, Run: stopped})
		in.succeeded(in.engine.Launch(script.Name, self, inputs, nil))
		in.scripts.run, in.scripts.pinned = 0, false
	}
}

// usualEntity returns the entity to run a script on: that of its last run, the followed one, or one that is declared
// with it. It is 0 for the game.
func (in *Inspector) usualEntity(script *core.Script) flow.EntityID {
	e := in.engine
	for _, id := range [...]flow.EntityID{in.scripts.activity.self, in.followed} {
		if e.Entity(id) != nil {
			return id
		}
	}
	for i := range e.Entities.Last() + 1 {
		if entity := e.Entities.At(i); entity.ID != 0 && slices.Contains(e.TemplateOf(entity).Scripts, script) {
			return entity.ID
		}
	}
	return 0
}

// rearmButton offers to let a trigger that is spent, or cooling down, fire again.
func (in *Inspector) rearmButton(bar *ui.Rect, trigger string) {
	u, globals := &in.ui, &in.program.Globals
	spent, readyAt := globals.Find(u.Join("spent:", trigger)), globals.Find(u.Join("cooldown:", trigger))
	isSpent := spent != nil && in.engine.Globals[spent.Slot].Bool()
	hasFired := readyAt != nil && in.engine.Globals[readyAt.Slot].Int() != 0
	if !isSpent && !hasFired || !u.ButtonRight(bar, "Re-arm", false) {
		return
	}
	in.editing.afterFrame = func() {
		for _, hidden := range [...]*core.Variable{spent, readyAt} {
			if hidden != nil {
				in.apply(core.Input{Op: core.OpSet, Name: hidden.Name})
			}
		}
	}
}
