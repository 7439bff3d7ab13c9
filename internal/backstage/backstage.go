// Package backstage lets the module's other packages reach the inside of a stage, without adding to what games see.
package backstage

import (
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
	// Install is Load for a project that has been read.
	Install func(*script.Project, flow.Diagnostics) error
	// Journal is nil until the stage is first traced.
	Journal *journal.Journal
}

// OpenJournal starts tracing, unless somebody has, and returns the journal for the caller to close.
func (p *Parts) OpenJournal() *journal.Journal {
	if p.Journal == nil {
		p.Journal = &journal.Journal{}
	}
	p.Journal.Open(p.Engine)
	return p.Journal
}

// Door is embedded in a stage.
type Door struct{ inside *Parts }

// NewDoor returns a door to parts.
func NewDoor(parts *Parts) Door { return Door{parts} }

func (d Door) open() *Parts { return d.inside }

// Of returns the inside of a stage.
func Of(stage interface{ open() *Parts }) *Parts { return stage.open() }
