package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// listForm reads a list, or one value in its place.
type listForm struct {
	item form
	one  bool // the whole value is one element
}

func (f listForm) read(r *reader, n *node, into reflect.Value) {
	switch {
	case n.isEmpty():
	case f.one || !n.List:
		r.refuseLinesAsList(n)
		f.add(r, n, into)
	default:
		into.Grow(len(n.parts))
		for i := range n.parts {
			f.add(r, &n.parts[i], into)
		}
	}
}

func (f listForm) add(r *reader, n *node, into reflect.Value) {
	item := grow(into)
	f.item.read(r, n, item)
	if item.Kind() == reflect.Interface && item.IsNil() {
		into.SetLen(into.Len() - 1)
	}
}

// grow appends a zero element to a slice, and returns it.
func grow(slice reflect.Value) reflect.Value {
	slice.Grow(1)
	slice.SetLen(slice.Len() + 1)
	return slice.Index(slice.Len() - 1)
}

// namedForm reads a mapping into a slice of specs, each of which is named by its key.
type namedForm struct {
	spec   *record
	many   bool   // a list under one key gives several specs of that name
	single string // the name of the one spec that a value which is no mapping stands for
}

func (f namedForm) read(r *reader, n *node, into reflect.Value) {
	switch {
	case n.isMapping():
		into.Grow(len(n.parts))
		for i := range n.parts {
			entry := &n.parts[i]
			if !f.many || !entry.List {
				f.add(r, entry.Key, entry, into)
				continue
			}
			for j := range entry.parts {
				f.add(r, entry.Key, &entry.parts[j], into)
			}
		}
	case f.single != "":
		f.add(r, f.single, n, into)
	case !n.isNull() && (!n.List || len(n.parts) > 0):
		r.mismatch(n, "a mapping with a name for each key")
	}
}

func (f namedForm) add(r *reader, name string, n *node, into reflect.Value) {
	spec := grow(into)
	spec.FieldByIndex(f.spec.name).SetString(name)
	f.spec.read(r, n, spec)
}

// pointerForm reads a value that may be left out, into a pointer.
type pointerForm struct{ to form }

func (f pointerForm) read(r *reader, n *node, into reflect.Value) {
	into.Set(reflect.New(into.Type().Elem()))
	f.to.read(r, n, into.Elem())
}

// conditionsForm reads a condition, or a list of them.
type conditionsForm struct{}

func (conditionsForm) read(r *reader, n *node, into reflect.Value) {
	if !n.List {
		listForm{item: exprForm{}}.add(r, n, into)
		return
	}
	for i := range n.parts {
		item := &n.parts[i]
		if item.plain && i+1 < len(n.parts) && n.parts[i+1].Pos.Line == item.Pos.Line &&
			strings.Count(item.text, "(") > strings.Count(item.text, ")") {
			r.report(flow.CodeSyntax, item.Pos, "inside [ ] a comma ends the condition %s; quote the whole condition, or use block style",
				wording.Quote(item.text))
			return
		}
		listForm{item: exprForm{}}.add(r, item, into)
	}
}

// wiresForm reads wires such as "a -> b.pin". A chain, "a -> b -> c", is a wire for each arrow.
type wiresForm struct{}

func (wiresForm) read(r *reader, n *node, into reflect.Value) {
	var wires []flow.Wire
	for _, item := range n.items() {
		ends := strings.Split(item.text, "->")
		for i := range ends {
			ends[i] = strings.TrimSpace(ends[i])
		}
		if len(ends) < 2 || slices.Contains(ends, "") {
			r.mismatch(&item, "a wire such as from.pin -> to.pin")
			continue
		}
		for i := 1; i < len(ends); i++ {
			wires = append(wires, flow.Wire{From: ends[i-1], To: ends[i], Source: item.Source})
		}
	}
	into.Set(reflect.ValueOf(wires))
}
