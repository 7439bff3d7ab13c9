package inspector

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// worldEditor edits by dragging on the game's picture: in the World tab, and above the timeline of a sequence.
type worldEditor struct {
	framing framing
	actors  actorEditor
	paths   pathEditor

	drag   ui.Drag[entityGrip]
	origin entityOrigin // of the entity that was last asked about
	points []flow.Vec   // of an outline while it is dragged

	showsFields bool      // the World tab has a form
	selected    selection // what that shows
}

// entityOrigin is where an entity of the running game comes from.
type entityOrigin struct {
	entity   flow.EntityID
	engine   *core.Engine // the game's, or a preview's
	draft    *draft
	sentence string
	// These are set if the editor can place the entity. They are those of the edited text.
	template    *core.Template
	declaration selection
}

func (in *Inspector) originOf(id flow.EntityID) entityOrigin {
	ed, shown := in.editing, in.shownParts().Engine
	o, entity := &ed.world.origin, shown.Entity(id)
	if entity == nil {
		return entityOrigin{}
	}
	if o.entity == id && o.draft == ed.draft && o.engine == shown {
		return *o
	}
	*o = entityOrigin{entity: id, engine: shown, draft: ed.draft}
	live := shown.TemplateOf(entity)
	switch template := ed.draft.Program.Keyed(live.Key); {
	case !live.Declared && (entity.Flags&core.EntityExternal != 0 || live.Spec.Name == ""):
		o.sentence = editor.MadeByGame(in.label(id))
	case template == nil:
		o.sentence = in.label(id) + " is no longer in the edited text."
	default:
		var placeable bool
		if o.sentence, placeable = ed.Origin(template, in.label(id)); placeable {
			d := ed.DeclarationOf(template)
			o.template, o.declaration = template, selection{d.File, d.Path}
		}
	}
	return *o
}

// editWorld takes a bar and perhaps a form off the game's picture in the World tab, and handles the mouse in the rest.
func (in *Inspector) editWorld(area *ui.Rect) {
	u, v := &in.ui, &in.editing.world
	in.worldBar(area.Top(26))
	origin := in.originOf(in.followed)
	if v.showsFields {
		// The form keeps a pointer to its target, and changes that to open a part of it.
		if shown := in.editing.form.outermost(); shown.file != origin.declaration.file || !shown.path.Equal(origin.declaration.path) {
			v.selected = origin.declaration
		}
		in.drawForm(in.cutForm(area, &v.selected, flow.Pos{}), "Click a declared entity to change its fields here.")
	}
	in.world.area = *area
	in.panAndZoomGame("")
	if in.past != nil || !in.world.camera.IsInvertible() {
		return
	}
	grip := in.gripAtCursor(in.followed)
	switch {
	case v.drag.Moving(u) || v.drag.Dropped(u):
		if v.drag.Began(u) {
			in.follow(v.drag.Payload.entity)
		}
		in.dragDeclared(v.drag.Payload)
	case origin.template != nil:
		in.showPlacement(origin.entity, in.placementOf(origin), &grip)
		if u.Shortcut(ui.Plain, ebiten.KeyDelete) || u.Shortcut(ui.Plain, ebiten.KeyBackspace) {
			in.deleteEntity(origin.template)
		}
	}
	in.offerDrag(grip)
	switch {
	case u.Clicked(*area) && grip.part == gripWhole:
		in.follow(in.pick(u.Cursor))
	case u.RightClicked(*area):
		u.OpenMenu(in.worldChoices(grip, in.follow)...)
	}
}

func (in *Inspector) worldBar(bar ui.Rect) {
	u, v := &in.ui, &in.editing.world
	u.Rect(bar, ui.Panel)
	bar = bar.Inset(margin, 0)
	if u.ButtonRight(&bar, "Fields", v.showsFields) {
		v.showsFields = !v.showsFields
	}
	in.resetViewButton(&bar)
	switch origin := in.originOf(in.followed); {
	case in.past != nil:
		u.Label(bar, "This is the past. Return to the present to move things.", ui.Violet)
	case origin.template != nil:
		u.Write(&bar, origin.sentence, ui.Bright)
		u.Label(bar, "Drag it or its handles. Ctrl snaps.", ui.Dim)
	case origin.sentence != "":
		u.Label(bar, origin.sentence, ui.Amber)
	default:
		u.Label(bar, "Drag an entity to move it, or empty space to look around. Right-click to add one.", ui.Dim)
	}
}

// showTab switches to a tab. An entity that was selected only to be placed must not leave the list of scripts empty.
func (in *Inspector) showTab(t tab) {
	if entity := in.engine.Entity(in.followed); entity != nil && in.editing != nil && in.tab == tabWorld && t == tabScripts {
		if len(slices.Collect(in.engine.RunsOn(entity))) == 0 {
			in.follow(0)
		}
	}
	in.tab = t
}

// followDeclaredPoses puts each entity whose declared position or rotation differs from an earlier program's where it
// now belongs. A reload does that only for those that play has not moved, but an edit must show.
func (in *Inspector) followDeclaredPoses(before *core.Program) {
	if before == nil {
		return
	}
	for entity := range in.engine.Entities.All() {
		if entity.ID == 0 {
			continue
		}
		template := in.engine.TemplateOf(entity)
		old := before.Keyed(template.Key)
		if !template.Declared || old == nil || old.Pose() == template.Pose() {
			continue
		}
		now := in.parts.Host.Pose(entity.ID)
		pose := now
		if old.Pose().At != template.Pose().At {
			pose.At = template.Pose().At
		}
		if old.Pose().Rotation != template.Pose().Rotation {
			pose.Rotation = template.Pose().Rotation
		}
		if pose != now {
			in.parts.Host.Put(entity.ID, pose)
		}
	}
}

// deleteEntity takes a declaration out of its file.
func (in *Inspector) deleteEntity(t *core.Template) {
	result, err := in.editing.Undeclare(editor.Entities, in.editing.DeclarationOf(t))
	if in.applyEdit("Delete "+t.Spec.Name, result, err) {
		in.follow(0)
		in.selectPlace(nil)
	}
}
