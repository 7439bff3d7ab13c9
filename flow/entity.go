package flow

// Entity declares an entity. Fields that it leaves zero come from its Prefab; tags, scripts and variables add up.
type Entity struct {
	Name         string   `script:",key"` // may be empty in a map
	Was          []string // its former names, by which saves know it
	Key          string   `script:"-"` // tells a nameless entity of a map from the others across edits, such as the object's id
	Prefab       string
	External     bool // the game's own, bound by name with Attach
	At           *Vec
	Rotation     *float64 // degrees
	Shape        *Shape
	Body         *Body
	Volume       *Volume
	Interactable *Interactable
	Enabled      *bool
	Reachable    Expr // tells the search for soft-locks when the player can get to it, in place of geometry; no game reads it
	Tags         []string
	Variables    []Variable
	Scripts      []string
	Object       *Object `script:"-"` // what a map's entity was made from; loading fills it
	Source       *Source
}

// Prefab is an Entity that scripts and maps make copies of. It may build on another.
type Prefab Entity

// Shape is an outline around an entity's position. Exactly one of Circle, Box, Polygon and Segment is set.
type Shape struct {
	Circle  float64 `script:",rival,positive"` // the radius
	Box     Vec     `script:",rival,positive"` // width and height, centred
	Polygon []Vec   `script:",rival"`          // concave too
	Segment []Vec   `script:",rival"`          // two points, or more for a line with bends
	Radius  float64 // half the thickness of a Segment, which makes it a capsule
}

// BodyKind tells how a body moves.
type BodyKind uint8

// The kinds of body.
const (
	Dynamic BodyKind = iota
	Kinematic
	Static
)

// Body gives an entity a physics body with its Shape.
type Body struct {
	Kind       BodyKind `script:",short"`
	Mass       float64  `script:",positive"` // 1 by default
	Friction   float64
	Elasticity float64
	Rotates    bool // whether contacts can turn a dynamic body
}

// Volume is an area that tells who enters and leaves it.
type Volume struct {
	Shape
	Tag string // only actors with this tag count
}

// Interactable can be used by an actor whose position is within Range of its own.
type Interactable struct {
	Range  float64 `script:",positive"` // 32 by default
	Prompt string
}

// Level is a set of entities and scripts that load and unload together.
type Level struct {
	Name     string   `script:",key"`
	Was      []string // its former names, by which saves know it
	File     string   `script:",short"` // a .tmx, .tmj, .world or .ldtk file, relative to the file that names it
	Level    string   // picks one level of an LDtk project, or one map of a Tiled world
	Project  string   // the .tiled-project that has the defaults of classes, if it is not the one near the map
	Classes  []Class  // the map's own names for Volume, Interactable, Solid and prefabs
	Offset   Vec      // moves the map's objects, so that levels can lie side by side
	Solid    []string // the tile layers or IntGrid layers whose cells become static solids
	Bounds   *Bounds  // what the camera may show while the player is in the level
	Objects  []Object `script:"-"` // the map's objects that are left to the game; loading fills it
	Entities []Entity
	Start    []string
	Forget   bool     `script:"-"`      // start afresh on each visit; a script writes remember: false
	Remember Remember `script:",outer"` // what else to remember between visits
	Source   *Source
}

// Bounds is a rectangle of the world, from its top left corner to its bottom right.
type Bounds struct {
	Map      bool // loading sets the corners to those of the level's map
	Min, Max Vec
}

// Remember adds to what a level remembers between visits. Unless it is set to Forget, a level always remembers
// which of its entities were removed, which are enabled, and their variables.
type Remember struct {
	Position bool // where its entities stand, and how they are turned
	Tags     bool
	Spawned  bool // the entities that its scripts have spawned
}

// Class tells that a map's objects of the class Name are a Volume, an Interactable, a Solid or a prefab.
type Class struct {
	Name string `script:",key"`
	Is   string `script:",whole,required"`
}

// Section returns "entities".
func (Entity) Section() string { return "entities" }

// Section returns "prefabs".
func (Prefab) Section() string { return "prefabs" }

// Section returns "levels".
func (Level) Section() string { return "levels" }
