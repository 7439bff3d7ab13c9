package script

import (
	"fmt"
	"reflect"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
)

// Project is every spec of a game, in the order declared.
type Project struct {
	Settings   []flow.Settings `script:",one"`
	Enums      []flow.Enum
	Variables  []flow.Variable
	Events     []flow.Event
	Actions    []flow.Action
	Functions  []flow.Function
	Classes    []flow.StateClass
	Properties []cinematics.Property
	Tracks     []cinematics.TrackKind
	Choosers   []flow.Chooser
	Prefabs    []flow.Prefab
	Entities   []flow.Entity
	Levels     []flow.Level
	Start      []flow.Start `script:",one"`
	Trees      []flow.Tree
	Machines   []flow.Machine
	Graphs     []flow.Graph
	Sequences  []cinematics.Sequence
	Triggers   []cinematics.Trigger
	Scenarios  []flow.Scenario
	Goals      []flow.Goal
	Renamed    []flow.Renamed    `script:",one"`
	Yarn       []YarnFile        `script:"-"`
	Catalogs   []*locale.Catalog `script:"-"` // its translations

	// Files holds the path of every file that reading opened or tried to: scripts, maps and what maps refer to.
	Files []string `script:"-"`

	documents []*flow.Source
	parsed    map[string]*File // by path
	finder    Finder           // for Locate
}

// File returns the script file of that path, or nil if the project has none or has been shrunk.
func (p *Project) File(path string) *File { return p.parsed[path] }

// Shrink gives up the files' text and the positions of single fields, which only the compiler and tools need, and which
// take much of the memory. Each spec keeps its own position.
func (p *Project) Shrink() {
	for _, document := range p.documents {
		dropParts(document)
	}
	p.documents, p.parsed, p.finder = nil, nil, Finder{}
	for i := range p.Yarn {
		p.Yarn[i].parsed = nil
	}
}

// Shrunk reports whether Shrink has been called, after which the project is not fit to compile.
func (p *Project) Shrunk() bool { return p.parsed == nil && len(p.Files) > 0 }

func dropParts(src *flow.Source) {
	for i := range src.Parts {
		dropParts(&src.Parts[i])
	}
	src.Parts = nil
}

// Add appends specs, given as values or as pointers. It panics on a type that is no spec of this module.
func (p *Project) Add(specs ...flow.Spec) {
	for _, spec := range specs {
		value := reflect.Indirect(reflect.ValueOf(spec))
		var section *field
		if value.IsValid() {
			section = plans().project.find(spec.Section())
		}
		if section == nil || section.typ.Elem() != value.Type() {
			panic(fmt.Sprintf("stagecraft: a spec is a declaration of package flow or cinematics, and this %T is not", spec))
		}
		grow(reflect.ValueOf(p).Elem().FieldByIndex(section.index)).Set(value)
	}
}

// merge appends all the specs of other.
func (p *Project) merge(other *Project) {
	p.documents = append(p.documents, other.documents...)
	p.Yarn = append(p.Yarn, other.Yarn...)
	p.Catalogs = append(p.Catalogs, other.Catalogs...)
	to, from := reflect.ValueOf(p).Elem(), reflect.ValueOf(other).Elem()
	for _, section := range plans().project.fields {
		if more := from.FieldByIndex(section.index); more.Len() > 0 {
			list := to.FieldByIndex(section.index)
			list.Set(reflect.AppendSlice(list, more))
		}
	}
}
