package editor

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Section is a kind of declaration that is edited in a list.
type Section struct {
	Key, Doc string
	Kind     symbol.Kind
	// Starts are what a new one may start as.
	Starts []Start
}

// Start is a first value for a declaration.
type Start struct{ Name, yaml string }

// The sections.
var (
	Variables = &Section{"variables", "A variable is a value that every script can read and set, and that saves keep.", symbol.Variable, []Start{
		{"True or false", "false"}, {"A whole number", "0"}, {"A decimal number", "0.0"}, {"A text", `""`}, {"A duration", "1s"},
		{"A point", "[0, 0]"}, {"An entity", "{type: entity}"},
	}}
	Events   = &Section{"events", "An event needs a declaration if it carries data, or if the game sends it.", symbol.Event, []Start{{"", "{}"}}}
	Entities = &Section{"entities", "An entity that is declared is there from the start.", symbol.Entity, []Start{{"", "{}"}}}
	Prefabs  = &Section{"prefabs", "A prefab is an entity that scripts and maps make copies of.", symbol.Prefab, []Start{{"", "{}"}}}
	Triggers = &Section{"triggers", "A trigger starts a sequence. Of several that fit, the one of highest priority wins.", symbol.Trigger, []Start{
		{"When someone enters a volume", `{kind: area_enter, volume: "", sequence: ""}`},
		{"When someone uses an entity", `{kind: interact, interactable: "", sequence: ""}`},
		{"When an event comes", `{kind: gameplay_event, event: "", sequence: ""}`},
	}}
)

// Declaration is one entry of a section.
type Declaration struct {
	Name, File string
	Path       edit.Path
	// Summary is its value on one line.
	Summary string
	// Priority is that of a trigger.
	Priority int
	HasError bool
}

// Declarations returns what the YAML files declare in a section, by priority and then in the order written.
func (s *Session) Declarations(section *Section) (all []Declaration) {
	for _, file := range s.Project.Files {
		var mistakes []int // the offsets of the file's errors, in order
		for _, problem := range s.Project.Problems {
			if problem.Severity == flow.Error && problem.Pos.File == file.Name {
				mistakes = append(mistakes, file.Offset(problem.Pos))
			}
		}
		slices.Sort(mistakes)
		for i := range file.Documents {
			top := value{node: &file.Documents[i], at: edit.Top(i)}
			layout := script.Layout{Kind: script.Named}
			if section == Triggers {
				layout.Kind = script.Items
			}
			for _, item := range top.entry(section.Key).items(layout) {
				d := describe(file.File, item)
				next, _ := slices.BinarySearch(mistakes, item.node.Entry().Start)
				d.HasError = next < len(mistakes) && mistakes[next] <= item.node.End
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Declaration) int { return cmp.Compare(b.Priority, a.Priority) })
	return all
}

func describe(file *source.File, v value) Declaration {
	d := Declaration{File: file.Name, Path: v.at, Summary: summary(file, v.node)}
	if v.node.Key != nil {
		d.Name = v.node.Key.Text
	}
	if v.node.Kind != source.Mapping {
		return d
	}
	var fields []string
	for i := range v.node.Children {
		switch field := &v.node.Children[i]; {
		case v.node.Key == nil && field.Key.Text == "id":
			d.Name = field.Text
		case v.node.Key == nil && field.Key.Text == "priority":
			d.Priority, _ = strconv.Atoi(field.Text) // the form shows the error in one that is no number
		default:
			fields = append(fields, field.Key.Text+": "+summary(file, field))
		}
	}
	d.Summary = strings.Join(fields, ", ")
	return d
}

// Declare adds to a section, in the file that has most of it.
func (s *Session) Declare(section *Section, name string, start Start) (edit.Result, error) {
	first, _ := edit.Parse(start.yaml) // each is valid
	return s.declare(section, name, first)
}

func (s *Session) declare(section *Section, name string, first edit.Value) (edit.Result, error) {
	if name == "" {
		return edit.Result{}, errors.New("type a name")
	}
	file, counts := s.FileCalled(section.Key+".yaml"), map[string]int{}
	for _, other := range slices.Backward(s.Project.Files) {
		if ScriptKinds[0].fits(other.Name) && !script.IsWrittenByGame(other.Text) {
			file = other.Name
		}
	}
	for _, d := range s.Declarations(section) {
		if !script.IsWrittenByGame(s.File(d.File).Text) {
			counts[d.File]++
		}
		if counts[d.File] > counts[file] {
			file = d.File
		}
	}
	result, err := s.Project.Declare(file, section.Key, name, first)
	return result, withoutPosition(err, file)
}

// Undeclare deletes a declaration. Its notes tell where the name is still used.
func (s *Session) Undeclare(section *Section, d Declaration) (edit.Result, error) {
	name := symbol.Name{Kind: section.Kind, Text: d.Name}
	if len(s.Project.Index.Of(name, symbol.Define)) == 1 {
		return s.Project.Delete(name)
	}
	return s.Prepare(d.File, func(document *edit.Document) error { return document.Delete(d.Path) })
}
