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
	// Handle and ID convert between ids and the game's own handles, for the view, which works with any type of them.
	// Given is false for nil and for the zero handle.
	Handle func(id flow.EntityID) any
	ID     func(handle any) (id flow.EntityID, given bool)
	// Journal is nil until the stage is first traced.
	Journal *journal.Journal
	// The stage's own work, which its systems call: before a tick, after it, and when the game ends.
	BeforeTick, AfterTick, Close func()
}

// Entities converts between ids and the game's own handles.
type Entities[E comparable] interface {
	ID(entity E) flow.EntityID
	Entity(id flow.EntityID) (E, bool)
}

// OpenJournal starts tracing, unless somebody has, and returns the journal for the caller to close.
func (p *Parts) OpenJournal() *journal.Journal {
	if p.Journal == nil {
		p.Journal = &journal.Journal{}
	}
	p.Journal.Open(p.Engine)
	return p.Journal
}

// Door is embedded in a stage, and in each of its systems.
type Door struct{ inside *Parts }

func (d *Door) entrance() *Door { return d }

// Room is what embeds a Door.
type Room interface{ entrance() *Door }

// Connect makes a room's door lead to parts.
func Connect(room Room, parts *Parts) { room.entrance().inside = parts }

// Of returns the inside of a stage, given that or one of its systems.
func Of(room Room) *Parts { return room.entrance().inside }
