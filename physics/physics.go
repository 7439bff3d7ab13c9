// Package physics is what a stage needs of a physics engine. Games use an adapter, such as the package cpspace, and
// need this package only to write one for another engine.
//
// The space stays the game's: the game steps it, and the stage reads it once in each Update. A game that has collision
// code of its own, and no bodies, needs no adapter. It calls the stage's ReportContacts instead.
package physics

import "github.com/stagecraft/stagecraft/flow"

// Space is a physics engine's world. It serves one stage.
type Space interface {
	// Locked reports whether the space is inside a step or a query, where no body may come or go.
	Locked() bool
	// MakesBodies reports whether NewBody may be called. If not, only the game's own bodies are read.
	MakesBodies() bool
	// NewBody adds a body for an entity that the stage makes. The space is not locked.
	NewBody(spec flow.Body, shape []Piece, at Pose) Body

	// Sync is called at the start of each Update. It returns by how many seconds the game has advanced the space since
	// the last call, and how each joined body stands. It may leave out static bodies that nothing can have changed.
	// The list lasts until the next call, and the stage may write to it meanwhile.
	Sync() (elapsed float64, bodies []Reading)
	// Forget is called after a restore. The steps that the game has taken since the last Sync no longer count.
	Forget()

	// RecordContacts tells whether anything listens for collisions. While it is on, the space keeps each step's contacts.
	RecordContacts(on bool)
	// Contacts returns the contacts between joined bodies: a list for each step that the last Sync counted or, if there
	// was none, one list of those that there are now. The lists last until the space is next stepped or asked.
	Contacts() [][]Contact
}

// Body is one body of a Space.
type Body interface {
	// Join makes the body that of an entity, and Leave undoes that and all that SetSolid did.
	Join(owner flow.EntityID)
	Leave()
	// Owner returns the entity that the body has joined, or 0.
	Owner() flow.EntityID
	// Remove takes the body out of the space, with its shapes and joints. The space is not locked.
	Remove()

	// Kind tells how the body moves.
	Kind() flow.BodyKind
	// Shape returns the pieces with which the body enters volumes. They must not be changed.
	Shape() []Piece
	// SetSolid switches the body's collisions on or off, at any time. A body that is not solid must not fall.
	SetSolid(solid bool)

	// Pose returns where the body is, and SetPose puts it somewhere, at any time.
	Pose() Pose
	SetPose(Pose)
	// Velocity returns the speed in units a second and the spin in radians a second, which SetVelocity sets.
	Velocity() (velocity flow.Vec, spin float64)
	SetVelocity(velocity flow.Vec, spin float64)
	// Stop brings the body to rest before a teleport, so that nothing that it touched goes on pushing it.
	Stop()

	// Touching reports whether the body touched anything in the last step.
	Touching() bool
	// Slide takes from a walk's velocity what would carry the body into a wall that it touches. It also reports
	// whether such a wall leaves no room for the body at the walk's goal.
	//
	// If routed is set, the walk already leads round the static bodies of entities, so those must not stop it.
	// A body that only just fits would otherwise catch on their corners.
	Slide(velocity, goal flow.Vec, routed bool) (slid flow.Vec, goalOccupied bool)
}

// Pose is where a body is, and how it is turned.
type Pose struct {
	At    flow.Vec
	Angle float64 // radians
}

// Piece is a convex part of a body's shape, in the body's own frame: a point, a segment or an anticlockwise polygon,
// grown by a radius.
type Piece struct {
	Corners []flow.Vec
	Radius  float64
}

// Reading is how a body stands at the start of a tick.
type Reading struct {
	Owner    flow.EntityID
	Pose     Pose
	Velocity flow.Vec
	Changed  bool // the game has changed its Kind or its Shape
}

// Contact tells that two entities touch. A pair may have several at once, one for each pair of shapes.
type Contact struct {
	A, B    flow.EntityID
	Point   flow.Vec
	Normal  flow.Vec // from A to B
	Impulse float64
}
