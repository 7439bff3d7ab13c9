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
	levels      []*node
	named       map[string][]*node        // by identifier, by World/identifier and by iid
	definitions map[string]ldtkDefinition // of entities, by uid
	parallax    map[string]bool           // of layers, by uid
}

type ldtkDefinition struct{ ellipse, resizable bool }

func (d *document) project() *ldtkProject {
	if p := d.projects[d]; p != nil {
		return p
	}
	p := &ldtkProject{named: map[string][]*node{}, definitions: map[string]ldtkDefinition{}, parallax: map[string]bool{}}
	d.projects[d] = p
	index := func(level *node, world string) {
		p.levels = append(p.levels, level)
		name := level.get("identifier").string()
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
		p.definitions[definition.get("uid").string()] = ldtkDefinition{
			ellipse:   definition.get("renderMode").string() == "Ellipse",
			resizable: d.boolean(definition.get("resizableX"), false) || d.boolean(definition.get("resizableY"), false),
		}
	}
	for layer := range d.items(d.root.get("defs").get("layers")) {
		p.parallax[layer.get("uid").string()] = d.vec(layer, "parallaxFactorX", "parallaxFactorY") != flow.Vec{}
	}
	return p
}

func (d *document) readLDtk(l *listing, spec *flow.Level) {
	p := d.project()
	for _, level := range d.pick(p, spec) {
		from := d
		if ref := level.get("externalRelPath"); ref != nil && level.get("layerInstances") == nil {
			if from = d.follow(ref); from == nil {
				continue
			}
			level = from.root
		}
		for layer := range from.items(from.need(level, "layerInstances")) {
			from.readEntities(l, p, layer, from.word(level.get("identifier")), spec.Offset)
		}
	}
}

// pick returns the levels that a spec asks for. Without "level", its own name picks one of several.
func (d *document) pick(p *ldtkProject, spec *flow.Level) []*node {
	if spec.Level == "" && (spec.Name == "" || len(p.levels) == 1) {
		return p.levels
	}
	name := cmp.Or(spec.Level, spec.Name)
	switch found := p.named[name]; {
	case len(found) == 1:
		return found
	case len(found) > 1:
		d.fail(flow.CodeDuplicateName, levelPos(spec, d), "several worlds of %q have a level %q; write World/%s", d.file, name, name)
	case spec.Level == "":
		d.fail(flow.CodeMissingKey, levelPos(spec, d), `%q has %d levels; pick one with "level"%s`, d.file, len(p.levels), p.choices())
	case !d.saturated(flow.Error):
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

func (d *document) readEntities(l *listing, p *ldtkProject, layer *node, level string, offset flow.Vec) {
	grid := ldtkGrid{
		origin: add(offset, d.vec(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")),
		size:   d.number(layer.get("__gridSize")),
	}
	base := flow.Object{
		Level: level, Layer: d.word(layer.get("__identifier")), Kind: flow.ObjectRectangle,
		Hidden: !d.boolean(layer.get("visible"), true),
	}
	parallax := p.parallax[layer.get("layerDefUid").string()]
	l.expect(len(layer.get("entityInstances").parts()))
	for n := range d.items(layer.get("entityInstances")) {
		if l.full() {
			return
		}
		o := base
		o.ID, o.Class, o.Pos = strings.Clone(d.need(n, "iid").string()), d.word(d.need(n, "__identifier")), d.pos(n)
		for tag := range d.items(n.get("__tags")) {
			o.Tags = append(o.Tags, d.word(tag))
		}
		o.Properties = d.fields(n.get("fieldInstances"), grid)
		if at := slices.IndexFunc(o.Properties, isName); at >= 0 {
			o.Name = o.Properties[at].Value.Text()
		}
		definition := p.definitions[n.get("defUid").string()]
		if definition.ellipse {
			o.Kind = flow.ObjectEllipse
		}
		size := flow.Vec{X: d.number(d.need(n, "width")), Y: d.number(d.need(n, "height"))}
		g := outline{origin: add(grid.origin, d.pair(d.need(n, "px"))), size: size, corner: times(size, scale(d.pair(n.get("__pivot")), -1))}
		l.add(d.reader, o, g, traits{drawn: definition.resizable, parallax: parallax})
	}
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
