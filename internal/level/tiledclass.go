package level

import (
	"cmp"
	"path"

	"github.com/stagecraft/stagecraft/flow"
)

// tiledClass is a custom class of a Tiled project. A map saves only the values that differ from its defaults,
// and a JSON map saves them without their types.
type tiledClass struct {
	doc     *document
	node    *node
	members []*node
	byName  map[string]*node
	// forObjects is false for a class that the project allows only elsewhere, such as in properties.
	forObjects bool
}

// tiledClasses returns the classes that a map can use, by name.
func (d *document) tiledClasses(spec *flow.Level) map[string]*tiledClass {
	var project *document
	if spec.Project != "" {
		project = d.open(resolve(spec.Source.Start().File, spec.Project), spec.Source.At("project").Start())
	} else {
		project = d.findProject(path.Dir(d.file))
	}
	if project == nil {
		return nil
	}
	if d.classes[project] == nil {
		d.classes[project] = project.readClasses()
	}
	return d.classes[project]
}

func (d *document) readClasses() map[string]*tiledClass {
	classes := map[string]*tiledClass{}
	// Before Tiled 1.9, the classes of objects had a file of their own.
	if ref := d.root.get("objectTypesFile"); ref.string() != "" && d.exists(resolve(d.file, ref.text)) {
		if types := d.follow(ref); types != nil {
			for n := range types.root.all() {
				if n.kind == recordNode {
					classes[types.word(n.get("name"))] = types.readClass(n, "properties")
				}
			}
		}
	}
	for n := range d.items(d.root.get("propertyTypes")) {
		if n.get("type").string() == "class" {
			classes[d.word(n.get("name"))] = d.readClass(n, "members")
		}
	}
	return classes
}

func (d *document) readClass(n *node, members string) *tiledClass {
	class := &tiledClass{doc: d, node: n, byName: map[string]*node{}, forObjects: n.get("useAs") == nil}
	for use := range n.get("useAs").all() {
		class.forObjects = class.forObjects || use.text == "object" || use.text == "tile" || use.text == "layer"
	}
	for member := range n.each("property", members) {
		class.members = append(class.members, member)
		class.byName[d.word(member.get("name"))] = member
	}
	return class
}

// memberType returns the type of a member, or nil if the class or the member is not known.
func (class *tiledClass) memberType(name string) *valueType {
	if class == nil || class.byName[name] == nil {
		return nil
	}
	typ := class.doc.typeOf(class.byName[name])
	return &typ
}

// classDefaults returns the properties that an object has through its class.
func (m *tiledMap) classDefaults(name string) flow.Properties {
	if class := m.classes[name]; class != nil && class.forObjects {
		return m.defaults(class)
	}
	return nil
}

// defaults returns all the members of a class, which may be nil, with their default values.
func (m *tiledMap) defaults(class *tiledClass) flow.Properties {
	members, known := m.defaultsByClass[class]
	if known || class == nil {
		return members
	}
	d := class.doc
	m.defaultsByClass[class] = nil // a class that contains itself ends here
	for _, member := range class.members {
		p := m.value(d, d.typeOf(member), cmp.Or(member.get("value"), member.get("default")), member)
		p.Name = d.word(d.need(member, "name"))
		members = append(members, p)
	}
	members = m.withDefaults(nil, members)
	if weigh(members) > maxClassWeight {
		d.fail(flow.CodeTooLarge, d.pos(class.node), "a class may have at most %d members, with those of the classes in it", maxClassWeight)
		members = nil
	}
	m.defaultsByClass[class] = members
	return members
}

// withDefaults returns the given properties and those defaults that they leave out, within class-typed ones too.
func (m *tiledMap) withDefaults(defaults, given flow.Properties) flow.Properties {
	if len(m.classes) == 0 || len(given) == 0 {
		return inherit(defaults, given)
	}
	completed := make(flow.Properties, len(given))
	for i, p := range given {
		if p.Type == flow.TypeNone {
			inner := m.defaults(m.classes[p.Class])
			// An outer class may give its member other defaults than the member's own class does.
			if outer := defaults.Get(p.Name); outer.Class == p.Class && outer.Items != nil && !p.List {
				inner = outer.Items
			}
			p.Items = m.withDefaults(inner, p.Items)
		}
		completed[i] = p
	}
	return inherit(defaults, completed)
}
