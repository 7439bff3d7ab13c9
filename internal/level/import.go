package level

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
)

// Import reads the maps of the levels, and adds to each level the Entities that its objects become and the
// Objects that are left to the game. A level's File is relative to the folder of its Source's file or, without one,
// to the root of fsys. entities are those of the main level, whose variables, like the prefabs', fix the types
// of properties. Import returns every file that it needed, also if it could not read it.
func Import(fsys fs.FS, levels []flow.Level, prefabs []flow.Prefab, entities []flow.Entity) ([]string, flow.Diagnostics) {
	im := importer{reader: newReader(fsys)}
	im.indexPrefabs(prefabs)
	im.declareTypes(prefabs, entities, levels)
	for i := range levels {
		if m := im.readMap(&levels[i]); m != nil {
			im.maps = append(im.maps, m)
		}
	}
	for _, m := range im.maps {
		for i := range m.candidates {
			if c := &m.candidates[i]; c.kind != nil {
				im.markReferences(c)
			}
		}
	}
	for _, m := range im.maps {
		m.giveNames()
	}
	im.inferTypes()
	for _, m := range im.maps {
		im.fill(m)
	}
	return im.files, im.problems
}

// importer turns the objects of all levels' maps into entities.
type importer struct {
	*reader
	kinds       map[string]*kind  // Volume, Interactable, Solid and the prefabs
	spellings   map[string]string // the names of kinds, by their lower case
	maps        []*levelMap
	iids        map[string]*candidate // of all LDtk levels, once a reference leaves its own
	declared    map[string]flow.Type  // of the entity variables that scripts declare
	inferred    map[string]flow.Type  // of the others
	identifiers map[string]string     // the names of variables, by those of their properties
}

// levelMap is the map of one level.
type levelMap struct {
	spec       *flow.Level
	ldtk       bool
	objects    []flow.Object
	candidates []candidate
	ids        map[string]*candidate // the first object with each id, which is the one that references mean
}

// candidate is an object that may become an entity.
type candidate struct {
	*flow.Object
	origin
	key      string // its id, made unique within the level
	owner    *levelMap
	kind     *kind  // nil if its class leaves it to the game
	referred bool   // by an entity, which makes it one whatever its class
	visited  bool   // by markReferences
	name     string // of its entity
}

func (c *candidate) isEntity() bool { return c.kind != nil || c.referred }

// readMap reads the map of a level and sets the level's bounds, or returns nil if the level has no map.
func (im *importer) readMap(spec *flow.Level) *levelMap {
	if spec.File == "" {
		im.refuseMapKeys(spec)
		return nil
	}
	l := im.list(resolve(spec.Source.Start().File, spec.File), spec)
	if l.wantsBounds && l.bounds != nil {
		bounds := l.bounds.rounded()
		spec.Bounds = &flow.Bounds{Map: true, Min: bounds.min, Max: bounds.max}
	}
	m := &levelMap{
		spec: spec, ldtk: l.ldtk, objects: l.objects,
		candidates: make([]candidate, len(l.objects)), ids: make(map[string]*candidate, len(l.objects)),
	}
	classes, solid, repeats := im.newClassTable(spec), solidKind(), map[string]int{}
	for i := range l.objects {
		c := &m.candidates[i]
		*c = candidate{Object: &l.objects[i], origin: l.origins[i], owner: m, kind: solid}
		if !c.tiles {
			c.kind = classes.kindOf(c.Object)
		}
		c.key = c.scope + c.ID
		if m.ids[c.key] == nil {
			m.ids[c.key] = c
		} else {
			// Maps that were merged by hand repeat ids, and Tiled opens them.
			repeats[c.key]++
			c.key = numbered(c.key, repeats[c.key])
		}
	}
	return m
}

// numbered returns a name for one more thing of that name, after so many earlier ones.
func numbered(name string, earlier int) string {
	if earlier == 0 {
		return name
	}
	return name + "~" + strconv.Itoa(earlier+1)
}

// refuseMapKeys reports a level without a map that has a key about its map.
func (im *importer) refuseMapKeys(spec *flow.Level) {
	for _, key := range []struct {
		name  string
		given bool
	}{
		{"level", spec.Level != ""}, {"project", spec.Project != ""}, {"classes", len(spec.Classes) > 0},
		{"offset", spec.Offset != flow.Vec{}}, {"solid", len(spec.Solid) > 0}, {"bounds: map", spec.Bounds != nil && spec.Bounds.Map},
	} {
		if key.given {
			im.fail(flow.CodeMissingKey, spec.Source.Head(), `the level %q needs "file", since %q is about its map`, spec.Name, key.name)
			return
		}
	}
}

// target returns the object with this id. Only LDtk can refer to one in another level.
func (im *importer) target(from *candidate, id string) *candidate {
	if c := from.owner.ids[from.scope+id]; c != nil || !from.owner.ldtk {
		return c
	}
	if im.iids == nil {
		im.iids = map[string]*candidate{}
		for _, m := range slices.Backward(im.maps) { // of equal ids, the first counts
			if m.ldtk {
				maps.Copy(im.iids, m.ids)
			}
		}
	}
	return im.iids[id]
}

// markReferences finds the objects that an entity refers to, those that they refer to, and so on.
func (im *importer) markReferences(first *candidate) {
	for work := []*candidate{first}; len(work) > 0; {
		c := work[len(work)-1]
		work = work[:len(work)-1]
		if c.visited {
			continue
		}
		c.visited = true
		im.flatten("", c.Properties, func(name string, p *flow.Property) {
			if id, ok := im.reference(name, p); ok {
				if target := im.target(c, id); target != nil {
					target.referred = true
					work = append(work, target)
				}
			}
		})
	}
}

// giveNames lets an entity keep its object's name if no other has it. Otherwise, and if it has none but is
// referred to, the name is made from the level's and the object's id, which edits of the map do not change.
func (m *levelMap) giveNames() {
	// Of the entities that share a name, classed counts those that are entities by their class.
	type users struct{ classed, all int }
	count := map[string]users{}
	for i := range m.candidates {
		if c := &m.candidates[i]; c.isEntity() && c.Name != "" {
			n := count[c.Name]
			n.all++
			if c.kind != nil {
				n.classed++
			}
			count[c.Name] = n
		}
	}
	for i := range m.candidates {
		switch c, n := &m.candidates[i], count[m.candidates[i].Name]; {
		case !c.isEntity():
		case n.all == 1 || n.classed == 1 && c.kind != nil:
			c.name = c.Name
		case c.Name != "":
			c.name = c.Name + "@" + m.spec.Name + "#" + c.key
		case c.referred:
			c.name = m.spec.Name + "#" + c.key
		}
	}
}

// fill adds a map's entities to its level, and the objects that are left to the game.
func (im *importer) fill(m *levelMap) {
	entities, others := 0, 0
	for i := range m.candidates {
		if m.candidates[i].isEntity() {
			entities++
		}
		if m.candidates[i].kind == nil {
			others++
		}
	}
	// The caller's slices may have room to spare, and may be loaded again.
	m.spec.Entities = slices.Grow(slices.Clip(m.spec.Entities), entities)
	if entities == 0 && len(m.spec.Objects) == 0 {
		m.spec.Objects = slices.Clip(m.objects)
		return
	}
	m.spec.Objects = slices.Grow(slices.Clip(m.spec.Objects), others)
	for i := range m.candidates {
		c := &m.candidates[i]
		if c.kind == nil {
			m.spec.Objects = append(m.spec.Objects, *c.Object)
		}
		if !c.isEntity() {
			continue
		}
		m.spec.Entities = append(m.spec.Entities, im.entity(c, cmp.Or(c.kind, &kind{})))
	}
}
