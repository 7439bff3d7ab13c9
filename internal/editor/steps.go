package editor

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

var stepsType = reflect.TypeFor[flow.Steps]()

// StepList is a list of steps within a place. The file need not have it yet.
type StepList struct {
	// Key is its name, such as "then", or "" if the place has only the one.
	Key  string
	Path edit.Path
	// shortKey is set if the place is written as a single value, which must go under this key before a list can be added.
	shortKey string
}

// ListsIn returns the lists to which steps can be added within a place, which stands at a path.
func ListsIn(d *edit.Document, place *core.Place, at edit.Path) []StepList {
	node, err := d.Node(at)
	switch {
	case err != nil:
		return nil
	case place.Spec != nil:
		return listsInStep(place, at)
	case place.Parent == nil && place.Script.Kind == flow.KindTree:
		if node.Kind == source.List {
			return []StepList{{Path: at}}
		}
		return []StepList{{Path: at.Key("do")}}
	case place.Kind == "state":
		return []StepList{{Key: "enter", Path: at.Key("enter")}, {Key: "run", Path: at.Key("run")}, {Key: "exit", Path: at.Key("exit")}}
	case place.Kind == "key" && place.Parent.Kind == "events":
		if node.Key != nil && node.Key.Text != "events" { // the place of a key that is a block is that of its first field
			at = at.Parent()
		}
		return []StepList{{Path: at.Key("do")}}
	case place.Kind == "internal":
		return []StepList{{Path: at}}
	case place.Kind == "option" && node.Key != nil && node.Key.Text != "options": // a block, as for a key
		return []StepList{{Path: at.Parent().Key("do")}}
	case place.Kind == "option" && node.Kind == source.Scalar:
		return []StepList{{Path: at.Key("do"), shortKey: "text"}}
	case place.Kind == "option":
		return []StepList{{Path: at.Key("do")}}
	case slices.Contains([]string{"then", "else", "do", "finally", "enter", "run", "exit"}, place.Kind) && node.Key != nil && node.Key.Text == place.Kind:
		return []StepList{{Path: at}}
	}
	return nil
}

func listsInStep(place *core.Place, at edit.Path) (lists []StepList) {
	if place.Spec.Common().Disabled {
		return nil // its steps do not show
	}
	for _, field := range script.MembersOf(reflect.TypeOf(place.Spec)) {
		if field.Type != stepsType {
			continue
		}
		path := at
		if field.Within != "" {
			path = path.Key(field.Within)
		}
		if !field.Whole {
			path = path.Key(field.Name)
		}
		lists = append(lists, StepList{Key: field.Name, Path: path})
	}
	if len(lists) == 1 {
		lists[0].Key = ""
	}
	return lists
}

// Gap is a spot in a list where a step can go.
type Gap struct {
	List  StepList
	Index int
}

// Beside returns the gap before a step, for the offset 0, or after it, for 1.
func Beside(step edit.Path, offset int) Gap {
	list, index := step.InList()
	return Gap{StepList{Path: list}, index + offset}
}

// End returns the gap after the list's last step.
func (l StepList) End(d *edit.Document) Gap {
	node, err := d.Node(l.Path)
	switch {
	case err != nil || len(node.Children) == 0 && node.Text == "":
		return Gap{l, 0}
	case node.Kind == source.List:
		return Gap{l, len(node.Children)}
	}
	return Gap{l, 1}
}

// Path returns where a step stands once it is put there.
func (g Gap) Path() edit.Path { return g.List.Path.Item(g.Index) }

// Insert puts steps there.
func (g Gap) Insert(d *edit.Document, steps ...edit.Value) error {
	err := g.open(d)
	for i := 0; err == nil && i < len(steps); i++ {
		err = d.Insert(g.List.Path.Item(g.Index+i), steps[i])
	}
	return err
}

// Move takes a step there, and returns where it then stands.
func (g Gap) Move(d *edit.Document, step edit.Path) (edit.Path, error) {
	if err := g.open(d); err != nil {
		return step, err
	}
	list, index := step.InList()
	return g.Path().Without(step), d.Move(list.Item(index), g.Path())
}

// MoveAll takes steps there, none of which holds another, given from the top down. It returns the gap that they then follow.
func (g Gap) MoveAll(d *edit.Document, steps []edit.Path) (Gap, error) {
	if len(steps) == 1 { // a move keeps anchors, which a copy may not
		moved, err := g.Move(d, steps[0])
		return Beside(moved, 0), err
	}
	copies, err := CopySteps(d, steps)
	if err == nil {
		err = errors.Join(g.open(d), DeleteSteps(d, steps))
	}
	if err != nil {
		return g, err
	}
	to := g.Path()
	for _, step := range slices.Backward(steps) {
		list, index := step.InList()
		to = to.Without(list.Item(index))
	}
	g = Beside(to, 0)
	return g, g.Insert(d, copies...)
}

func (g Gap) open(d *edit.Document) error {
	if g.List.shortKey == "" {
		return nil
	}
	return d.Lengthen(g.List.Path.Parent(), []string{g.List.shortKey})
}

// DeleteStep deletes a step. One that stands in the place of a list leaves an empty list, since its key may be required.
func DeleteStep(d *edit.Document, step edit.Path) error {
	if list, _ := step.InList(); list.String() == step.String() {
		return d.Set(step, edit.List())
	}
	return d.Delete(step)
}

// DeleteSteps deletes steps, none of which holds another, given from the top down.
func DeleteSteps(d *edit.Document, steps []edit.Path) error {
	for _, step := range slices.Backward(steps) {
		if err := DeleteStep(d, step); err != nil {
			return err
		}
	}
	return nil
}

// CopySteps returns steps, to insert elsewhere.
func CopySteps(d *edit.Document, steps []edit.Path) ([]edit.Value, error) {
	copies := make([]edit.Value, len(steps))
	for i, step := range steps {
		var err error
		if copies[i], err = d.Copy(step); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// DisabledSteps returns the steps of a script that are switched off, but for those within another such.
func DisabledSteps(project *script.Project, of *core.Script) (disabled flow.Steps) {
	var visit func(steps flow.Steps)
	visit = func(steps flow.Steps) {
		for _, step := range steps {
			switch {
			case step == nil:
			case step.Common().Disabled:
				disabled = append(disabled, step)
			default:
				visit(verbs.Children(step))
			}
		}
	}
	for _, list := range []any{project.Trees, project.Machines, project.Graphs, project.Sequences} {
		for _, spec := range reflect.ValueOf(list).Seq2() {
			if spec.FieldByName("Name").String() == of.Name {
				visit(verbs.StepsIn(spec))
			}
		}
	}
	return disabled
}

// Unwrap puts the steps that a step holds in its place.
func Unwrap(d *edit.Document, place *core.Place, at edit.Path) error {
	var keys []string
	for _, list := range listsInStep(place, at) {
		if node, err := d.Node(list.Path); err == nil {
			keys = append(keys, node.Key.Text)
		}
	}
	return d.Unwrap(at, keys...)
}

// ParseSteps reads what was copied, in the editor or in a text editor: a step, or a list of them.
func ParseSteps(text string) (steps []edit.Value, err error) {
	d := edit.Open(source.NewFile("the clipboard", []byte("steps:\n  "+strings.ReplaceAll(text, "\n", "\n  "))))
	list := StepList{Path: edit.At("steps")}
	for i := range list.End(d).Index {
		node, err := d.Node(list.Path.Item(i))
		if err != nil || node.Kind != source.Mapping {
			return nil, errNoSteps
		}
		step, _ := d.Copy(list.Path.Item(i)) // it is there
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return nil, errNoSteps
	}
	return steps, nil
}

var errNoSteps = errors.New("the clipboard holds no step")
