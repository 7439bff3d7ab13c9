package core

import (
	"github.com/stagecraft/stagecraft/flow"
)

// Program is a compiled project. It belongs to one Engine. After loading, its tables only grow:
// by tags, events and names that scripts spell at run time.
type Program struct {
	Settings flow.Settings // with every default filled in

	Scripts    Table[*Script]
	Globals    Layout
	EntityVars Layout
	Events     Table[*EventType]
	Actions    Table[*Action]
	Functions  Table[*Function]
	Names      Table[*Name]
	Prefabs    Table[*Template]
	Levels     Table[*Level] // the first is main
	Tags       Table[Tag]
	Templates  []*Template // the first is blank
	Steps      []*Step     // by Step.Index

	// Renames identifies each former name in the section `renamed`. A save lists them, to tell which it has followed.
	Renames []string
	// HearsAll is set if a script waits for an event whose name is known only at run time.
	HearsAll bool
	// Cancels is set if some call has a Cancel.
	Cancels bool
	// Sequencer plays the sequences.
	Sequencer Sequencer
	// Commands carry out the inputs that other packages define.
	Commands map[Op]func(e *Engine, in Input) error

	hearsAllAtTags bool
	topics         []topic
	keyed          map[string]*Template
	externals      map[string]string // the names of external entities, by their lower case
	objectNames    map[string]bool   // that entities of maps could not keep
	// The successors of the last steps of blocks.
	EndDone, EndFailed *Step
	// Stopped is where the root thread of a stopped run stands until its caller has been told.
	Stopped *Step
}

// Sequencer is what the engine needs from package sequence, which it cannot import.
type Sequencer interface {
	// Update runs the last phase of a tick.
	Update(e *Engine)
	// BeforeRemoval is called just before the entities that are being removed leave the world.
	BeforeRemoval(e *Engine)
}

// NewProgram returns a program with the built-in events and the main level, and no scripts.
func NewProgram(settings flow.Settings) *Program {
	p := &Program{
		Settings:    settings,
		Templates:   []*Template{{}},
		externals:   map[string]string{},
		objectNames: map[string]bool{},
		Commands:    map[Op]func(*Engine, Input) error{},
		topics:      make([]topic, firstFreeTopic),
		EndDone:     &Step{result: flow.Done},
		EndFailed:   &Step{result: flow.Failed},
	}
	p.Levels.Add(mainLevel, &Level{Name: mainLevel})
	p.declareBuiltinEvents()
	nobody := p.NewScript("", flow.KindTree, flow.Pos{}, flow.Limits{})
	p.Scripts.Add("", nobody)
	p.Stopped = p.NewStep(&Block{}, nobody.Place, "stopped")
	return p
}

// Table is a list whose items can be found by name.
type Table[T any] struct {
	List  []T
	Names []string
	index map[string]int32 // nil while a scan is as quick
}

// smallTable is the most items for which a Table searches its names rather than keeping a map.
const smallTable = 8

// Add adds an item and returns its index.
func (t *Table[T]) Add(name string, item T) int32 {
	t.List, t.Names = append(t.List, item), append(t.Names, name)
	if t.index == nil && len(t.Names) > smallTable {
		t.index = make(map[string]int32, 2*smallTable)
		for i, name := range t.Names {
			t.index[name] = int32(i)
		}
	} else if t.index != nil {
		t.index[name] = t.Len() - 1
	}
	return t.Len() - 1
}

// Len returns the number of items, which is the index of the next one.
func (t *Table[T]) Len() int32 { return int32(len(t.List)) }

// Index returns the index of the item of that name.
func (t *Table[T]) Index(name string) (index int32, ok bool) {
	if t.index != nil {
		index, ok = t.index[name]
		return index, ok
	}
	for i := len(t.Names) - 1; i >= 0; i-- {
		if t.Names[i] == name {
			return int32(i), true
		}
	}
	return 0, false
}

// Find returns the item of that name, or the zero T.
func (t *Table[T]) Find(name string) (item T) {
	if index, ok := t.Index(name); ok {
		return t.List[index]
	}
	return item
}

// Script is a compiled tree, machine, graph or sequence.
type Script struct {
	Name   string
	Kind   flow.Kind
	Index  int32
	Place  *Place
	Limits flow.Limits // with the project's filled in
	Locals Layout
	Inputs []*Variable // some of the locals: what a starter may give, roles too
	Body   *Block      // has a Frame
	States []string    // a machine's, for in_state
	Calls  []Link      // scripts that it runs as parts of itself, which must not lead back to it
	Arrows []Arrow     // a machine's transitions or a graph's wires, for diagrams
	Topic  Topic       // set if a condition waits on whether it runs, or on its state
	// Remembered lists the globals that belong to its places, whose slots are those of Program.Globals.
	Remembered Layout
	// Visits, if set, is the one of those that counts how often a Yarn node has been left.
	Visits *Variable
	// Headers are those of a Yarn node, for the game.
	Headers map[string]string
	// HasContent is set for a Yarn node group, and reports whether one of its members could run now.
	HasContent func(e *Engine) bool
	// QuestResult is set for a quest, and is the one of those that holds the status with which it last ended.
	QuestResult *Variable
	// InitAdded, if set, gives a value to a variable that an edit has added to a part of a run that is under way.
	InitAdded func(e *Engine, root *Thread, added *Variable)
	// Recover is set for a machine, and goes on after an edit has taken away what its root was doing. A root in a state
	// stays there. Any other goes to a place: on from a transition, or into a state without running its enter. For nil that
	// is the state that the machine starts in.
	Recover func(e *Engine, root *Thread, to *Place) flow.Status
	// Pins is set for a graph, and tells editors what one of its nodes has.
	Pins func(node string) Pins
	// Survives is set if a launched run passes to the level when its entity goes, as a cutscene must.
	Survives bool
	// Detached scripts are compiled after loading and never wait, so the program keeps none of their steps.
	Detached bool

	steps     int32
	lastFound RunID // a cache for questRun

	starters map[*Script][]*Place // what Program.Starters has found for it, by the script that they are in
}

// Pins names what a node of a graph has: the pins that wires lead to and from, and the values that expressions read.
type Pins struct{ Inputs, Outputs, Values []string }

// Link is a mention of another script.
type Link struct {
	To  *Script
	Pos flow.Pos
}

// NewScript returns a script that is not yet in Scripts.
func (p *Program) NewScript(name string, kind flow.Kind, pos flow.Pos, limits flow.Limits) *Script {
	s := &Script{Name: name, Kind: kind, Index: p.Scripts.Len(), Limits: overrideLimits(p.Settings.Limits, limits)}
	s.Place = &Place{Script: s, Kind: kind.String(), Name: name, Pos: pos}
	return s
}

// AddInput makes one of the locals an input.
func (s *Script) AddInput(v *Variable) { s.Inputs, v.input = append(s.Inputs, v), true }

// Input returns the input of that name, or nil.
func (s *Script) Input(name string) *Variable {
	if v := s.Locals.Find(name); v != nil && v.input {
		return v
	}
	return nil
}
