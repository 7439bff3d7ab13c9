// Package stageparts lets the module's other packages reach the inside of a stage, without adding to what games see.
package stageparts

import (
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Parts are the inside of a stage.
type Parts struct {
	Engine *core.Engine
	Host   *host.Host
	Game   compile.Game
	Linked *compile.Linked // nil until a project is loaded
	Origin Origin
	// Install is Load for a project that has been read.
	Install func(*script.Project, flow.Diagnostics) error
	// Handle and ID convert between ids and the game's own handles, for the view, which works with any type of them.
	// Given is false for nil and for the zero handle.
	Handle func(id flow.EntityID) any
	ID     func(handle any) (id flow.EntityID, given bool)
	// Kept returns the data that the game has the stage save, encoded, by name.
	Kept func() (map[string][]byte, error)
	// Journal is nil until the stage is first traced.
	Journal *journal.Journal
	// Sounds is nil unless the stage has a view.
	Sounds Sounds
	// Capture is written by the inspector and read by the view.
	Capture InputCapture
	// Framing is written by the inspector and read by the stage's Frame.
	Framing Framing
	// KeepsProject spares Linked.Project from being shrunk, so that a preview can compile it again.
	KeepsProject bool
	// CopyTo gives a stage that has loaded the same project this one's state, with the same ids. It calls no Keep hook.
	CopyTo func(Stage) error
	// SetPreview has the stage show a preview in place of its own state, or for nil its own again.
	SetPreview func(Preview)
	// Shown returns the inside of the stage that the game draws: the preview's, or else these.
	Shown func() *Parts
	// Tick and Close are what the systems call.
	Tick  Tick
	Close func()
}

// Origin is the arguments of the last Load or Reload.
type Origin struct {
	FS    fs.FS
	Root  string
	Specs []flow.Spec
}

// Tick is the parts of a stage's Update, in order.
type Tick interface {
	Begin()
	Volumes()
	Contacts()
	Interactions()
	Flow()
	Timers()
	End()
}

// CustomWorld is embedded in a stage.World. It can hold an implementation that takes the place of that world's functions.
type CustomWorld[E comparable] struct {
	entities host.Entities[E]
	connect  func(*Parts)
}

func (c *CustomWorld[E]) custom() *CustomWorld[E] { return c }

// Customize gives a stage.World an implementation, and a function that the stage calls with its parts.
func Customize[E comparable](world interface{ custom() *CustomWorld[E] }, entities host.Entities[E], connect func(*Parts)) {
	*world.custom() = CustomWorld[E]{entities, connect}
}

// Custom returns what Customize was given, or nils.
func Custom[E comparable](world interface{ custom() *CustomWorld[E] }) (host.Entities[E], func(*Parts)) {
	return world.custom().entities, world.custom().connect
}

// OpenJournal starts tracing, unless somebody has, and returns the journal for the caller to close.
func (p *Parts) OpenJournal() *journal.Journal {
	if p.Journal == nil {
		p.Journal = &journal.Journal{}
	}
	p.Journal.Open(p.Engine)
	return p.Journal
}

// Reference is embedded in a stage, and leads to its parts.
type Reference struct{ parts *Parts }

func (r *Reference) reference() *Reference { return r }

// Stage is anything that embeds a Reference.
type Stage interface{ reference() *Reference }

// Connect makes a stage's Reference lead to its parts.
func Connect(stage Stage, parts *Parts) { stage.reference().parts = parts }

// Of returns the inside of a stage.
func Of(stage Stage) *Parts { return stage.reference().parts }
