package level

import (
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Objects lists every object of a map. In an LDtk project or a Tiled world, level picks one level or map;
// if it is empty, all are listed.
func Objects(fsys fs.FS, file, level string) ([]flow.Object, flow.Diagnostics) {
	r := newReader(fsys)
	l := r.list(resolve("", file), &flow.Level{Level: level})
	if r.problems.Err() != nil {
		return nil, r.problems
	}
	return l.objects, r.problems
}

// listing is all that has been read of one level's map.
type listing struct {
	spec    *flow.Level
	ldtk    bool
	objects []flow.Object
	origins []origin // one for each object
	solid   solidLayers

	wantsBounds bool
	bounds      *rect // nil until some part of the map has been measured

	// These count towards the limits on a map.
	weight, cells int
}

// origin is what the importer needs to know of where an object came from.
type origin struct {
	scope    string // in a level of several Tiled maps, what sets its map's ids apart from the others'
	drawn    bool   // the designer chose its shape, which is not just the size of a picture
	parallax bool   // its layer scrolls at another speed than the world
	tiles    bool   // it stands for cells of a solid layer
}

// list reads the map of a level. A spec without a name stands for all the levels of an LDtk project.
func (r *reader) list(file string, spec *flow.Level) *listing {
	l := &listing{spec: spec, solid: newSolidLayers(spec), wantsBounds: spec.Bounds != nil && spec.Bounds.Map}
	d := r.open(file, spec.Source.At("file").Start())
	if d == nil {
		return l
	}
	earlierProblems := len(r.problems)
	switch kind := d.root.name + d.root.get("type").string(); {
	case d.root.get("jsonVersion") != nil || d.root.get("layerInstances") != nil:
		l.ldtk = true
		d.readLDtk(l)
	case d.isTiledMap():
		if spec.Level != "" {
			r.fail(flow.CodeUnknownName, levelPos(spec, d), "a level can be picked only in an LDtk project or a Tiled world, and %q is a Tiled map", file)
		}
		d.readTiled(l, worldMap{}, spec.Offset)
	case !d.xml && (kind == "world" || d.root.get("maps") != nil || d.root.get("patterns") != nil):
		d.readWorld(l)
	case kind == "tileset" || kind == "template":
		r.fail(flow.CodeUnsupported, d.pos(d.root), "this is a Tiled %s; name a map (.tmx, .tmj, .world or .ldtk)", kind)
	default:
		r.fail(flow.CodeUnsupported, d.pos(d.root), "this is neither a Tiled map nor an LDtk project")
	}
	if len(r.problems) == earlierProblems {
		l.solid.reportMissing(spec, d)
	}
	return l
}

// levelPos returns where the spec picks a level, or for one built in Go the start of its map.
func levelPos(spec *flow.Level, d *document) flow.Pos {
	if spec.Source == nil {
		return d.pos(d.root)
	}
	return spec.Source.At("level").Start()
}

// add lists an object that was made from so many points. It returns false once the map is past its limits.
func (l *listing) add(r *reader, o flow.Object, points int, from origin) bool {
	l.weight += points + weigh(o.Properties) + len(o.Tags) + (len(o.Name)+len(o.Class))/textWeight
	switch {
	case len(l.objects) == maxObjects:
		l.refuse(r, o.Pos, "a map may have at most %d objects, its merged solids included", maxObjects)
	case l.full():
		l.refuse(r, o.Pos, "the objects of a map may have at most %d properties and points in all", maxWeight)
	default:
		l.objects, l.origins = append(l.objects, o), append(l.origins, from)
	}
	return !l.full()
}

// reserve makes room for the objects of a layer.
func (l *listing) reserve(count int) {
	count = min(count, maxObjects)
	l.objects, l.origins = slices.Grow(l.objects, count), slices.Grow(l.origins, count)
}

// extend makes the map's bounds include a rectangle.
func (l *listing) extend(part rect) {
	if l.bounds == nil {
		l.bounds = new(rect)
		*l.bounds = part
	}
	*l.bounds = l.bounds.union(part)
}
