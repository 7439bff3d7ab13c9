package level

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// declareTypes notes the entity variables of the scripts. One name has one type, so they fix those of properties.
func (im *importer) declareTypes(prefabs []flow.Prefab, entities []flow.Entity, levels []flow.Level) {
	im.declared, im.identifiers = map[string]flow.Type{}, map[string]string{}
	declare := func(variables []flow.Variable) {
		for _, v := range variables {
			typ := cmp.Or(v.Type, v.Value.Type())
			if im.declared[v.Name] == flow.TypeNone || typ == flow.TypeFloat {
				im.declared[v.Name] = typ
				if typ.IsList() {
					im.declared[itemsOf(v.Name)] = typ.Item()
				}
			}
		}
	}
	for i := range prefabs {
		declare(prefabs[i].Variables)
	}
	for i := range entities {
		declare(entities[i].Variables)
	}
	for i := range levels {
		for j := range levels[i].Entities {
			declare(levels[i].Entities[j].Variables)
		}
	}
}

// typeEvidence sums up the values that the objects of all maps give one variable.
type typeEvidence struct {
	typed   flow.Type // the one type of the values that are neither texts nor untyped numbers
	mixed   bool      // those values have no one type
	untyped bool      // some whole number has no type, because a JSON map saves the float 2 just like the int
	texts   []string
}

// inferTypes gives one type to each variable that no script declares, since Tiled lets it differ between objects.
func (im *importer) inferTypes() {
	evidence := map[string]*typeEvidence{}
	for _, m := range im.maps {
		for i := range m.candidates {
			c := &m.candidates[i]
			if !c.isEntity() {
				continue
			}
			im.eachVariable(c, func(name string, p *flow.Property) {
				if p.List {
					return
				}
				if evidence[name] == nil {
					evidence[name] = &typeEvidence{}
				}
				evidence[name].add(p, im.untypedNumbers[p.Pos])
			})
		}
	}
	im.inferred = make(map[string]flow.Type, len(evidence))
	for name, e := range evidence {
		im.inferred[name] = e.commonType()
	}
}

func (e *typeEvidence) add(p *flow.Property, untyped bool) {
	switch {
	case p.Type == flow.TypeInt && untyped:
		e.untyped = true
	case p.Type == flow.TypeText:
		e.texts = append(e.texts, p.Value.Text())
	case e.typed == flow.TypeNone || e.typed == p.Type:
		e.typed = p.Type
	case isNumber(e.typed) && isNumber(p.Type):
		e.typed = flow.TypeFloat
	default:
		e.mixed = true
	}
}

// commonType returns the type that can hold all the values. Tiled makes each new property a text, so a text that spells
// a number counts as one among numbers. Values that have nothing in common all become texts.
func (e *typeEvidence) commonType() flow.Type {
	typ := e.typed
	if e.untyped && typ == flow.TypeNone {
		typ = flow.TypeFloat
	}
	if e.mixed || typ == flow.TypeNone || e.untyped && !isNumber(typ) {
		return flow.TypeText
	}
	for _, text := range e.texts {
		text = strings.TrimSpace(text)
		switch value := parseValue(text, typ); {
		case text == "" || value.Type() == typ:
		case typ != flow.TypeInt || value.Type() != flow.TypeFloat:
			return flow.TypeText
		case !isWhole(value.Float()):
			typ = flow.TypeFloat
		}
	}
	return typ
}

func isNumber(typ flow.Type) bool { return typ == flow.TypeInt || typ == flow.TypeFloat }
