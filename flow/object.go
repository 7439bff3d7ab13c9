package flow

// Object is an object of a map, as the level editor placed it.
type Object struct {
	ID           string // Tiled's object id, or LDtk's iid
	Name         string // in LDtk, the text field "name"
	Class        string
	Level        string // the LDtk level that holds it, or the map of a Tiled world
	Layer        string
	Kind         ObjectKind
	At           Vec      // its centre, which is the origin of Shape, in the level's pixels
	Rotation     float64  // degrees around At, clockwise on the screen
	Shape        Shape    // before Rotation; zero for a point, and a polygon for an oval and for what a map draws slanted
	Min, Max     Vec      // its bounds, after Rotation
	Hidden       bool     // it or its layer is hidden in the editor
	Tileset      string   // the name of a tile object's tileset
	Tile         int      // the id of its tile in that tileset
	FlipX, FlipY bool     // how its tile is mirrored
	Text         string   // what a text object says
	Tags         []string // those of its LDtk definition
	Properties   Properties
	Pos          Pos
}

// ObjectKind tells with which of the editor's tools an Object was drawn.
type ObjectKind string

// The kinds of object.
const (
	ObjectRectangle ObjectKind = "rectangle"
	ObjectEllipse   ObjectKind = "ellipse"
	ObjectCapsule   ObjectKind = "capsule"
	ObjectPolygon   ObjectKind = "polygon"
	ObjectPolyline  ObjectKind = "polyline"
	ObjectPoint     ObjectKind = "point"
	ObjectTile      ObjectKind = "tile"
	ObjectText      ObjectKind = "text"
)

// Property is a custom property of Tiled or a field of LDtk.
type Property struct {
	Name  string     // empty for an item of a list
	Class string     // the name of its custom class or enum, if any
	Type  Type       // TypeEntity for a reference to an object; TypeNone for a list or a class
	Value Value      // not set if it is null; a reference holds the ID of its Object as text
	List  bool       // whether Items are those of a list rather than the members of a class
	Items Properties // shared between objects: do not change them
	Pos   Pos
}

// Properties are the properties of an Object, or the members of one of them, in the order written.
type Properties []Property

// Get returns the named property, or the zero Property, whose Value is not set.
func (ps Properties) Get(name string) Property {
	for i := range ps {
		if ps[i].Name == name {
			return ps[i]
		}
	}
	return Property{}
}
