package level

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// ldtkProject indexes an LDtk project once for all the levels that use it.
type ldtkProject struct {
	doc      *document
	levels   []*node
	named    map[string][]*node        // by identifier, by World/identifier and by iid
	entities map[string]ldtkDefinition // by uid
	layers   map[string]*node          // their definitions, by uid
}

// ldtkDefinition is what all the entities of one kind have in common.
type ldtkDefinition struct {
	ellipse, resizable bool
	// Before LDtk 1.0, an entity does not repeat all of these.
	size, pivot flow.Vec
	tags        *node
}

// ldtkLayer tells where a layer lies.
type ldtkLayer struct {
	origin   flow.Vec
	cellSize float64
	parallax bool
}

func (d *document) ldtkProject() *ldtkProject {
	if p := d.ldtkProjects[d]; p != nil {
		return p
	}
	p := &ldtkProject{doc: d, named: map[string][]*node{}, entities: map[string]ldtkDefinition{}, layers: map[string]*node{}}
	d.ldtkProjects[d] = p
	index := func(level *node, world string) {
		p.levels = append(p.levels, level)
		name := d.word(level.get("identifier"))
		for _, key := range []string{name, world + name, level.get("iid").string()} {
			if others := p.named[key]; key != "" && (len(others) == 0 || others[len(others)-1] != level) {
				p.named[key] = append(others, level)
			}
		}
	}
	if d.root.get("layerInstances") != nil {
		index(d.root, "") // a level's own file
	}
	for level := range d.items(d.root.get("levels")) {
		index(level, "")
	}
	for world := range d.items(d.root.get("worlds")) {
		name := world.get("identifier").string()
		for level := range d.items(world.get("levels")) {
			index(level, name[:min(len(name), maxNameLength)]+"/")
		}
	}
	for definition := range d.items(d.root.get("defs").get("entities")) {
		p.entities[definition.get("uid").string()] = ldtkDefinition{
			ellipse:   definition.get("renderMode").string() == "Ellipse",
			resizable: d.boolean(definition.get("resizableX"), false) || d.boolean(definition.get("resizableY"), false),
			size:      d.vec(definition, "width", "height"), pivot: d.vec(definition, "pivotX", "pivotY"), tags: definition.get("tags"),
		}
	}
	for layer := range d.items(d.root.get("defs").get("layers")) {
		p.layers[layer.get("uid").string()] = layer
	}
	return p
}

// readLDtk adds the levels that a listing's spec asks for.
func (d *document) readLDtk(l *listing) {
	p := d.ldtkProject()
	for _, level := range d.pick(p, l.spec) {
		from := d
		if ref := level.get("externalRelPath"); ref != nil && level.get("layerInstances") == nil {
			from = d.follow(ref)
			if from == nil {
				continue
			}
			level = from.root
		}
		from.readLDtkLevel(l, p, level)
	}
}

func (d *document) readLDtkLevel(l *listing, p *ldtkProject, level *node) {
	l.extend(rect{max: d.vec(level, "pxWid", "pxHei")}.moved(l.spec.Offset))
	count := 0
	for layer := range d.items(d.need(level, "layerInstances")) {
		definition := p.layers[layer.get("layerDefUid").string()]
		offset := d.vec(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")
		if layer.get("__pxTotalOffsetX") == nil { // before LDtk 0.5
			offset = d.vec(layer, "pxOffsetX", "pxOffsetY")
		}
		placed := ldtkLayer{
			origin: add(l.spec.Offset, offset), cellSize: d.number(layer.get("__gridSize")),
			parallax: p.doc.vec(definition, "parallaxFactorX", "parallaxFactorY") != flow.Vec{},
		}
		base := flow.Object{
			Level: d.word(level.get("identifier")), Layer: d.word(layer.get("__identifier")), Kind: flow.ObjectRectangle,
			Hidden: !d.boolean(layer.get("visible"), true),
		}
		if layer.get("__type").string() == "IntGrid" {
			d.readIntGrid(l, layer, p.solidValues(l, definition, base.Layer), base, placed)
		} else {
			l.solid.others[base.Layer] = true
		}
		entities := d.list(layer.get("entityInstances"))
		l.reserve(len(entities))
		for i := 0; i < len(entities) && !l.full(); i++ {
			count++
			base.ID = strings.Clone(entities[i].get("iid").string())
			if base.ID == "" {
				base.ID = idByOrder(count)
			}
			d.readEntity(l, p, &entities[i], base, placed)
		}
	}
}

// pick returns the levels that a spec asks for. Without "level", its own name picks one of several.
func (d *document) pick(p *ldtkProject, spec *flow.Level) []*node {
	if spec.Level == "" && (spec.Name == "" || len(p.levels) == 1) {
		return p.levels
	}
	name := d.normalised(cmp.Or(spec.Level, spec.Name))
	switch found := p.named[name]; {
	case len(found) == 1:
		return found
	case len(found) > 1:
		d.fail(flow.CodeDuplicateName, levelPos(spec, d), "several worlds of %q have a level %q; write World/%s", d.file, name, name)
	case spec.Level == "":
		d.fail(flow.CodeMissingKey, levelPos(spec, d), `%q has %d levels; pick one with "level"%s`, d.file, len(p.levels), p.choices())
	case !d.tooManyProblems(flow.Error):
		hint := cmp.Or(suggest.Hint(name, maps.Keys(p.named)), p.choices())
		d.fail(flow.CodeUnknownName, levelPos(spec, d), "%q has no level %q%s", d.file, name, hint)
	}
	return nil
}

func (p *ldtkProject) choices() string {
	var names []string
	for _, level := range p.levels[:min(len(p.levels), 5)] {
		names = append(names, wording.Quote(level.get("identifier").string()))
	}
	if len(names) == 0 {
		return ""
	}
	return "; try " + strings.Join(names, ", ")
}

// readEntity completes o from the entity n, and lists it.
func (d *document) readEntity(l *listing, p *ldtkProject, n *node, o flow.Object, layer ldtkLayer) {
	definition, defined := p.entities[n.get("defUid").string()]
	o.Pos, o.Class = d.pos(n), d.word(d.need(n, "__identifier"))
	for tag := range cmp.Or(n.get("__tags"), definition.tags).all() {
		o.Tags = append(o.Tags, d.word(tag))
	}
	o.Properties = d.fields(n.get("fieldInstances"), layer)
	if at := slices.IndexFunc(o.Properties, isName); at >= 0 {
		o.Name = o.Properties[at].Value.Text()
	}
	if definition.ellipse {
		o.Kind = flow.ObjectEllipse
	}
	size, pivot := definition.size, definition.pivot
	if n.get("width") != nil || !defined && n.get("iid") != nil {
		size = flow.Vec{X: d.number(d.need(n, "width")), Y: d.number(d.need(n, "height"))}
	}
	if n.get("__pivot") != nil {
		pivot = d.pair(n.get("__pivot"))
	}
	at := d.vec(n, "x", "y") // in the first versions
	if n.get("x") == nil {
		at = d.pair(d.need(n, "px"))
	}
	geometry{origin: add(layer.origin, at), size: size, corner: multiply(size, scale(pivot, -1))}.place(&o, identity())
	l.add(d.reader, o, 0, origin{drawn: definition.resizable, parallax: layer.parallax})
}

// isName tells the field that names an LDtk entity, which has no name otherwise.
func isName(p flow.Property) bool {
	return p.Type == flow.TypeText && strings.EqualFold(p.Name, "name")
}

func (d *document) pair(n *node) flow.Vec {
	if n == nil {
		return flow.Vec{}
	}
	if len(n.children) != 2 {
		d.mismatch(n, "a list of two numbers")
		return flow.Vec{}
	}
	return flow.Vec{X: d.number(&n.children[0]), Y: d.number(&n.children[1])}
}
