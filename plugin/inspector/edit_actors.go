package inspector

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// actorEditor keys the actors of the open sequence where they are dragged to.
type actorEditor struct {
	sequence *editor.Sequence
	draft    *draft   // that the sequence was read from
	cast     []string // those that its tracks move or turn, and then its roles

	selected string // by name, since a preview or a reload may make the entity anew
	placing  bool   // auto-key is off: a drag changes where an entity is declared
}

// editInPicture handles the mouse in the game's picture above a sequence's timeline, and adds its buttons to a bar.
func (in *Inspector) editInPicture(bar ui.Rect, script *core.Script) {
	u, v := &in.ui, &in.editing.world
	a := &v.actors
	if a.draft != in.editing.draft || a.sequence == nil || a.sequence.Spec.Name != script.Name {
		in.readActors(script.Name)
	}
	if a.sequence == nil || in.past != nil || !in.world.camera.IsInvertible() {
		return
	}
	in.pictureButtons(&bar)
	in.pictureHint()
	in.panAndZoomGame(script.Name)
	in.showShot()
	selected := in.actorOf(a.selected)
	grip := in.gripAtCursor(selected)
	onPath := in.editPaths()
	switch {
	case v.drag.Moving(u) || v.drag.Dropped(u):
		if v.drag.Began(u) {
			in.selectActor(v.drag.Payload.entity)
		}
		in.dragActor(v.drag.Payload)
	case in.shownParts().Engine.Entity(selected) == nil:
	case in.isKeyed(selected) || in.originOf(selected).template == nil:
		in.showOutline(selected, in.livePlacement(selected), &grip)
	default:
		in.showPlacement(selected, in.placementOf(in.originOf(selected)), &grip)
	}
	if onPath && grip.part == gripWhole {
		return
	}
	in.offerDrag(grip)
	switch area := in.world.area; {
	case u.Clicked(area) && grip.part == gripWhole:
		in.selectActor(in.pick(u.Cursor))
	case u.RightClicked(area):
		in.openPictureMenu(grip)
	}
}

func (in *Inspector) readActors(name string) {
	a := &in.editing.world.actors
	a.draft, a.sequence, a.cast = in.editing.draft, in.editing.Sequence(name), nil
	if a.sequence == nil {
		return
	}
	for _, track := range a.sequence.Tracks {
		if actor := track.Actor(); actor != "" {
			a.cast = append(a.cast, actor)
		}
	}
	for _, role := range a.sequence.Spec.Roles {
		a.cast = append(a.cast, role.Name)
	}
	in.readPaths()
}

// castAs returns what the open sequence calls an entity, or "" if that has no part in it.
func (in *Inspector) castAs(id flow.EntityID) string {
	for _, name := range in.editing.world.actors.cast {
		if id != 0 && in.actorOf(name) == id {
			return name
		}
	}
	return ""
}

// actorName returns how a track of the open sequence can name an entity, or "".
func (in *Inspector) actorName(id flow.EntityID) string {
	if entity := in.shownParts().Engine.Entity(id); entity != nil {
		return cmp.Or(in.castAs(id), entity.Name)
	}
	return ""
}

// selectActor selects an entity in the picture, or for 0 none. The form shows its declaration.
func (in *Inspector) selectActor(id flow.EntityID) {
	in.editing.world.actors.selected = in.actorName(id)
	declaration := in.originOf(id).declaration
	if role := in.spawnedRole(id); role != "" {
		s := in.editing.world.actors.sequence
		declaration = selection{s.File, s.Path.Key("roles", role)}
	}
	in.selectPath(declaration.file, declaration.path)
}

// spawnedRole returns the role for which the open sequence has made an entity, or "".
func (in *Inspector) spawnedRole(id flow.EntityID) string {
	roles := in.editing.world.actors.sequence.Spec.Roles
	if at := slices.IndexFunc(roles, func(r cinematics.Role) bool { return r.Spawn != "" && in.actorOf(r.Name) == id }); at >= 0 && id != 0 {
		return roles[at].Name
	}
	return ""
}

// isKeyed reports whether a drag of an entity makes a key. A mere volume that has no part in the sequence is placed.
func (in *Inspector) isKeyed(id flow.EntityID) bool {
	spec := &in.shownParts().Engine.TemplateOf(in.shownParts().Engine.Entity(id)).Spec
	return !in.editing.world.actors.placing && (spec.Volume == nil || spec.Shape != nil || in.castAs(id) != "")
}

func (in *Inspector) livePlacement(id flow.EntityID) editor.Placement {
	p := editor.PlacementOf(in.shownParts().Engine.TemplateOf(in.shownParts().Engine.Entity(id)))
	p.Pose = in.shownParts().Host.Pose(id)
	return p
}

// dragActor shows where a drag would leave an actor. When it is let go, that is keyed or declared.
func (in *Inspector) dragActor(grip entityGrip) {
	u, v, id := &in.ui, &in.editing.world, grip.entity
	if in.shownParts().Engine.Entity(id) == nil {
		return
	}
	s, name, keyed := v.actors.sequence, in.actorName(id), in.isKeyed(id)
	switch {
	case !keyed && in.spawnedRole(id) == "":
		in.dragDeclared(grip)
		return
	case name == "":
		u.Explain(u.Join(in.label(id), " has no name and plays no role, so no track can move it."))
		return
	}
	p := in.livePlacement(id)
	from := p.Pose
	p.Pose = in.draggedPose(from, grip)
	in.world.sketch.line(1, ui.Bright.Alpha(0.5), from.At, p.At)
	in.showOutline(id, p, &grip)
	switch {
	case !v.drag.Dropped(u) || p.Pose == from:
	case keyed:
		in.keyInPicture("Key "+name, func(d *edit.Document) (edit.Path, error) { return s.KeyPose(d, name, in.keyTime(), from, p.Pose) })
	default:
		in.change("Move "+name, s.File, func(d *edit.Document) error {
			return editor.SetPose(d, s.Path.Key("roles", in.spawnedRole(id)), from, p.Pose)
		})
	}
}

// keyTime returns the time of a key that is made at the playhead.
func (in *Inspector) keyTime() float64 {
	return in.editing.world.actors.sequence.NearestTick(in.playhead())
}

// keyInPicture makes a change to the open sequence, unless that would be a mistake, and selects the key that it returns.
func (in *Inspector) keyInPicture(label string, key func(*edit.Document) (edit.Path, error)) bool {
	ed, file := in.editing, in.editing.world.actors.sequence.File
	var at edit.Path
	result, err := ed.UnlessMistaken(ed.Prepare(file, func(d *edit.Document) (err error) {
		at, err = key(d)
		return err
	}))
	applied := in.applyEdit(label, result, err)
	if applied {
		in.selectPath(file, at)
		in.scrubTo(in.playhead()) // so that the new key shows
	}
	return applied
}

func (in *Inspector) openPictureMenu(grip entityGrip) {
	s, at := in.editing.world.actors.sequence, in.snapPoint(in.cursorInWorld())
	var choices []ui.Choice
	if name := in.actorName(grip.entity); name != "" {
		choices = append(choices,
			ui.Choice{Label: "Move the camera to " + name, Do: func() { in.keyCamera(name, false) }},
			ui.Choice{Label: "Cut to " + name, Do: func() { in.keyCamera(name, true) }})
	}
	spawn := in.prefabChoice("Spawn a prefab here for this sequence…", func(prefab string) {
		prepare := func(name string) (edit.Result, error) {
			return in.editing.UnlessMistaken(in.editing.Prepare(s.File, func(d *edit.Document) error { return s.AddSpawnedRole(d, name, prefab, at) }))
		}
		in.askToEdit(ui.Prompt{Title: "The new role's name", Action: "Create"}, "Add the role", prepare, func(name string) {
			in.editing.world.actors.selected = name
			in.scrubTo(in.playhead()) // only a preview has the actor
		})
	})
	if spawn.Disabled == "" {
		choices = append(choices, spawn)
	}
	others := in.worldChoices(grip, in.selectActor)
	others[0].Divided = len(choices) > 0
	in.ui.OpenMenu(append(choices, others...)...)
}
