package level

import (
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Objects lists every object of a map. In an LDtk project, level picks one level; if it is empty, all are listed.
func Objects(fsys fs.FS, file, level string) ([]flow.Object, flow.Diagnostics) {
	r := newReader(fsys)
	l := r.list(resolve("", file), &flow.Level{Level: level})
	if r.problems.Err() != nil {
		return nil, r.problems
	}
	return l.objects, r.problems
}

// listing is the objects of one map, with what only Import needs to know of each.
type listing struct {
	objects []flow.Object
	traits  []traits
	weight  int
	ldtk    bool
}

type traits struct {
	drawn    bool // the designer chose its outline, which is not just the size of a picture
	parallax bool // its layer scrolls at another speed than the world
}

// list reads the map of a level. A spec without a name stands for all the levels of an LDtk project.
func (r *reader) list(file string, spec *flow.Level) *listing {
	l := &listing{}
	d := r.open(file, spec.Source.At("file").Start())
	switch {
	case d == nil:
	case d.root.get("jsonVersion") != nil || d.root.get("layerInstances") != nil:
		l.ldtk = true
		d.readLDtk(l, spec)
	case d.root.name == "map" || !d.xml && d.root.get("layers") != nil:
		if spec.Level != "" {
			r.fail(flow.CodeUnknownName, levelPos(spec, d), "a level can be picked only in an LDtk project, and %q is a Tiled map", file)
		}
		d.readTiled(l, spec.Offset)
	default:
		switch kind := d.root.name + d.root.get("type").string(); kind {
		case "tileset", "template", "world":
			r.fail(flow.CodeUnsupported, d.pos(d.root), "this is a Tiled %s; name a map (.tmx, .tmj or .ldtk)", kind)
		default:
			r.fail(flow.CodeUnsupported, d.pos(d.root), "this is neither a Tiled map nor an LDtk project")
		}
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

// add places an object and lists it. It returns false once the map is past its limits.
func (l *listing) add(r *reader, o flow.Object, g outline, t traits) bool {
	l.weight += len(g.points) + weigh(o.Properties) + len(o.Tags) + (len(o.Name)+len(o.Class))/textWeight
	switch {
	case len(l.objects) == maxObjects:
		r.fail(flow.CodeTooLarge, o.Pos, "a map may have at most %d objects", maxObjects)
		l.weight = maxWeight + 1
	case l.full():
		r.fail(flow.CodeTooLarge, o.Pos, "the objects of a map may have at most %d properties and points in all", maxWeight)
	case g.size.X < 0 || g.size.Y < 0:
		r.fail(flow.CodeBadValue, o.Pos, "the object's size is negative: %v by %v", g.size.X, g.size.Y)
	default:
		g.place(&o)
		l.objects, l.traits = append(l.objects, o), append(l.traits, t)
	}
	return !l.full()
}

// expect makes room for the objects of a layer.
func (l *listing) expect(count int) {
	count = min(count, maxObjects)
	l.objects, l.traits = slices.Grow(l.objects, count), slices.Grow(l.traits, count)
}

func (l *listing) full() bool { return l.weight > maxWeight }

// textWeight is how many bytes of text count as much as a property.
const textWeight = 32

func weigh(properties flow.Properties) int {
	weight := len(properties)
	for i := range properties {
		weight += weigh(properties[i].Items) + (len(properties[i].Name)+len(properties[i].Value.Text()))/textWeight
	}
	return weight
}
