package index

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// isTarget reports whether a reference is to what a set writes, which only the expression compiler can resolve.
func isTarget(ref verbs.Reference) bool { return ref.Kind == symbol.Variable && ref.Owner == "" }

// references adds the names in the fields of a step, a node or a track, as its entry in the table describes them.
func (r *recorder) references(spec reflect.Value, entry *verbs.Entry, c context) {
	verb := entry.Name
	if entry.NamedByGame {
		for _, f := range shapeOf(spec.Type()).fields {
			if slices.Contains(f.options, "key") {
				verb = spec.FieldByIndex(f.index).String()
			}
		}
	}
	for _, ref := range entry.Refers {
		list, inner, nested := strings.Cut(ref.Field, ".")
		if !nested {
			r.reference(ref, written{spec, shapeOf(spec.Type()), c.src, verb}, c)
			continue
		}
		ref.Field = inner
		items := spec.FieldByName(list)
		for i := range items.Len() {
			shape := shapeOf(items.Type().Elem())
			src := items.Index(i).FieldByIndex(shape.source).Interface().(*flow.Source)
			inside := c
			inside.place = cmp.Or(c.places[src.Start()], c.place)
			r.reference(ref, written{items.Index(i), shape, src, ""}, inside)
		}
	}
}

// written is a spec with the source that it was read from.
type written struct {
	spec  reflect.Value
	shape *shape
	src   *flow.Source
	verb  string
}

// field returns a field's value and its source. For no field, the value is an empty text at the verb.
func (w written) field(name string) (reflect.Value, *flow.Source) {
	f, exists := w.shape.fields[name]
	switch {
	case !exists:
		return reflect.ValueOf(""), &flow.Source{Pos: w.src.At(w.verb).Head()}
	case slices.Contains(f.options, "key"):
		return w.spec.FieldByIndex(f.index), &flow.Source{Pos: w.src.At(w.verb).Head()}
	}
	return w.spec.FieldByIndex(f.index), w.shape.sourceOf(f, w.src, w.verb)
}

func (r *recorder) reference(ref verbs.Reference, w written, c context) {
	if isTarget(ref) {
		return
	}
	var at Target
	if entity, src := w.field(ref.At); entity.String() != "" {
		at = r.target(c, entity.String(), src)
	} else if tag, _ := w.field(ref.AtTagged); tag.String() != "" {
		at.Kind = AtComputed
	}
	owner, _ := w.field(ref.Owner)
	name := func(text string) symbol.Name { return symbol.Name{Kind: ref.Kind, Owner: owner.String(), Text: text} }

	value, src := w.field(ref.Field)
	switch list := value.Interface().(type) {
	case []flow.Assign:
		for i, assign := range list {
			r.add(c, name(assign.Name), ref.Access, expr.Entry(src, i, assign.Name).Head(), at)
		}
	case []string:
		for i, text := range list {
			r.add(c, name(text), ref.Access, src.Item(i).Start(), at)
		}
	default:
		text := cmp.Or(value.String(), ref.Default)
		if ref.Kind == symbol.Entity && ref.Access != symbol.Define && text != "" {
			at = r.target(c, text, src)
			text = cmp.Or(at.Entity, "${"+text+"}")
		}
		r.add(c, name(text), ref.Access, src.Start(), at)
	}
}

// target resolves a field that gives an entity, and notes the entity if the field names one.
func (r *recorder) target(c context, text string, src *flow.Source) Target {
	scope := r.env.Scope(c.place)
	if name := scope.EntityName(flow.Expr(text)); name != nil {
		r.add(c, symbol.Name{Kind: symbol.Entity, Text: name.Text}, symbol.Read, src.Start(), Target{})
		return Target{Kind: AtNamed, Entity: name.Text}
	}
	switch {
	case text == "self":
		return Target{Kind: AtSelf}
	case text == "level" && scope.Bound(text) == nil:
		return Target{Kind: AtLevel}
	}
	return Target{Kind: AtComputed}
}
