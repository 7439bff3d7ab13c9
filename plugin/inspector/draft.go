package inspector

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// A draft is the edited text, compiled as far as its errors allow. While editing is on, pictures are drawn from it and
// not from the program that runs, so that they show a half-finished script too. Its places lead to the text, and to the
// places of the running program, which is where activity and breakpoints are.
type draft struct {
	*compile.Linked
	session   *editor.Session
	documents map[string]*edit.Document // by file, to find paths in

	// The rest is filled in for one script at a time, by learn.
	known       map[*core.Script]bool
	paths       map[*core.Place]edit.Path
	live, drawn map[*core.Place]*core.Place // to the running program's, and back
	errors      map[*core.Place]string      // the first error within each place, and within none of its parts
}

// showDraft makes the views show the session's text as it is.
func (in *Inspector) showDraft() {
	ed := in.editing
	linked := ed.Project.Index.Linked
	if linked == nil {
		linked = in.parts.Linked // the text is too large to compile
	}
	ed.draft = &draft{
		Linked: linked, session: ed.Session, documents: map[string]*edit.Document{}, known: map[*core.Script]bool{},
		paths: map[*core.Place]edit.Path{}, live: map[*core.Place]*core.Place{}, drawn: map[*core.Place]*core.Place{},
		errors: map[*core.Place]string{},
	}
	in.scripts.reload(linked)
	in.problems.made = problemsKey{}
	in.restoreSelection()
}

// drawnProgram returns the program whose scripts the pictures show.
func (in *Inspector) drawnProgram() *core.Program {
	if in.editing != nil {
		return in.editing.draft.Program
	}
	return in.program
}

// liveScript returns the running program's version of a script that is drawn, or nil.
func (in *Inspector) liveScript(script *core.Script) *core.Script {
	if live := in.program.Scripts.Find(script.Name); live != nil && live.Kind == script.Kind {
		return live
	}
	return nil
}

// livePlace returns the running program's version of a place that is drawn, or nil.
func (in *Inspector) livePlace(place *core.Place) *core.Place {
	if in.editing == nil || place == nil || place.Script == in.liveScript(place.Script) {
		return place
	}
	return in.learn(place.Script).live[place]
}

// drawnPlace is the reverse of livePlace. Either gives back a place that is already of the kind that it returns.
func (in *Inspector) drawnPlace(live *core.Place) *core.Place {
	if in.editing == nil || live == nil {
		return live
	}
	script := in.drawnProgram().Scripts.Find(live.Script.Name)
	switch script {
	case nil:
		return nil
	case live.Script:
		return live
	}
	return in.learn(script).drawn[live]
}

// pathOf returns where a place that is drawn stands in its file, which is that of its Pos. For a step it is the whole
// step. There is none for what comes from Go or from Yarn.
func (in *Inspector) pathOf(place *core.Place) (edit.Path, bool) {
	path, found := in.learn(place.Script).paths[place]
	return path, found
}

// errorAt returns the message of the first error in a place that is drawn, or "".
func (in *Inspector) errorAt(place *core.Place) string {
	if in.editing == nil || place == nil {
		return ""
	}
	return in.learn(place.Script).errors[place]
}

// learn returns the draft, with all that it knows of one script's places.
func (in *Inspector) learn(script *core.Script) *draft {
	d := in.editing.draft
	if d.known[script] {
		return d
	}
	d.known[script] = true
	if live := in.liveScript(script); live != nil {
		d.match(script.Place, live.Place)
	}
	byPath := map[string]*core.Place{}
	d.findPaths(script.Place, byPath)
	if script.Kind == flow.KindMachine {
		d.findTransitions(script, in.scripts.drafter.Machine(script), byPath)
	}
	d.addDisabled(editor.DisabledSteps(d.Specs, script), byPath)
	for _, problem := range in.editing.refused {
		document := d.document(problem.Pos.File)
		if problem.Severity != flow.Error || problem.Pos.File != script.Place.Pos.File || document == nil {
			continue
		}
		path, _ := document.PathAt(problem.Pos)
		if place := nearestPlace(path, byPath); place != nil && d.errors[place] == "" {
			d.errors[place] = problem.Message
		}
	}
	return d
}

// nearestPlace returns the place at a path, or else the innermost one around it, or nil.
func nearestPlace(path edit.Path, byPath map[string]*core.Place) *core.Place {
	for byPath[path.String()] == nil && path.String() != "" {
		path = path.Parent()
	}
	return byPath[path.String()]
}

// addDisabled gives places to steps that are switched off, which the compiler passes over.
func (d *draft) addDisabled(steps flow.Steps, byPath map[string]*core.Place) {
	for _, step := range steps {
		meta := step.Common()
		pos := meta.Source.Start()
		document := d.document(pos.File)
		if document == nil {
			continue
		}
		path, _ := document.PathOf(meta.Source)
		parent := nearestPlace(path, byPath)
		if parent == nil {
			continue
		}
		place := parent.Add(verbs.For(step).Name, meta.ID, pos)
		place.Spec, d.paths[place] = step, path
		others := parent.Children[:len(parent.Children)-1]
		if next := slices.IndexFunc(others, func(other *core.Place) bool {
			return other.Spec != nil && cmp.Or(other.Pos.Line-pos.Line, other.Pos.Column-pos.Column) > 0
		}); next >= 0 {
			parent.Children = slices.Insert(others, next, place)
		}
	}
}

// document returns a YAML or JSON file of the project, or nil.
func (d *draft) document(file string) *edit.Document {
	if file == "" || script.IsYarn(file) {
		return nil
	}
	if d.documents[file] == nil {
		d.documents[file] = edit.Open(d.session.File(file))
	}
	return d.documents[file]
}

func (d *draft) findPaths(place *core.Place, byPath map[string]*core.Place) {
	if document := d.document(place.Pos.File); document != nil {
		path, found := document.PathAt(place.Pos)
		if place.Spec != nil {
			path, found = document.PathOf(place.Spec.Common().Source)
		}
		if found {
			d.paths[place] = path
		}
		// A place without a position of its own has its parent's.
		if found && (byPath[path.String()] == nil || place.Spec != nil) {
			byPath[path.String()] = place
		}
	}
	for _, child := range place.Children {
		d.findPaths(child, byPath)
	}
}

// match pairs two places, and those of their parts that are alike. The parts differ only while the text has errors, or
// within a step that is switched off, so it is enough to pair them from both ends, and by name between those.
func (d *draft) match(drawn, live *core.Place) {
	d.live[drawn], d.drawn[live] = live, drawn
	alike := func(a, b *core.Place) bool { return a.Kind == b.Kind && a.Name == b.Name && a.Label() == b.Label() }
	mine, theirs := drawn.Children, live.Children
	for len(mine) > 0 && len(theirs) > 0 && alike(mine[0], theirs[0]) {
		d.match(mine[0], theirs[0])
		mine, theirs = mine[1:], theirs[1:]
	}
	for len(mine) > 0 && len(theirs) > 0 && alike(mine[len(mine)-1], theirs[len(theirs)-1]) {
		d.match(mine[len(mine)-1], theirs[len(theirs)-1])
		mine, theirs = mine[:len(mine)-1], theirs[:len(theirs)-1]
	}
	type key struct{ kind, name, label string }
	left := map[key][]*core.Place{}
	for _, place := range theirs {
		k := key{place.Kind, place.Name, place.Label()}
		left[k] = append(left[k], place)
	}
	for _, place := range mine {
		if k := (key{place.Kind, place.Name, place.Label()}); len(left[k]) > 0 {
			d.match(place, left[k][0])
			left[k] = left[k][1:]
		}
	}
}
