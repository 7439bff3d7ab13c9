package flow

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A list keeps its items in the Value's string, because a string is the only thing of any length that Go compares by
// content with ==, and that nobody can change. Value.x counts the items. Each has a cell of one or two words, so any
// is found at once, without allocating. The cell of a text holds where it ends among the texts that follow the cells.

// MaxListLen is the most items that a list may have on a stage.
const MaxListLen = 10_000

const wordSize = 8

// List makes a list Value whose items have the given type. An int serves as a float or a duration. It panics on an
// item of another type.
func List(item Type, items ...Value) Value {
	item = item.Plain()
	list := Value{x: uint64(len(items)), y: uint64(ListOf(item))}
	var cells, texts []byte
	cells = slices.Grow(cells, len(items)*list.cellSize())
	for _, given := range items {
		v, ok := item.Convert(given)
		if !ok || !v.IsSet() {
			panic(fmt.Sprintf("flow: a %s cannot hold %s, which is %s", list.Type(), given, given.Type()))
		}
		if item == TypeText {
			texts = append(texts, v.text...)
			v.x = uint64(len(texts))
		}
		cells = binary.LittleEndian.AppendUint64(cells, v.x)
		if item == TypeVec {
			cells = binary.LittleEndian.AppendUint64(cells, v.y)
		}
	}
	list.text = string(cells) + string(texts)
	return list
}

// Len returns the number of items in a list, and 0 for any other value.
func (v Value) Len() int {
	if !v.Type().IsList() {
		return 0
	}
	return int(v.x)
}

// Index returns the item of a list at an index, counted from 0. It panics if there is none.
func (v Value) Index(i int) Value {
	if i < 0 || i >= v.Len() {
		panic(fmt.Sprintf("flow: index %d of a list of %d", i, v.Len()))
	}
	switch item := v.Type().Item(); item {
	case TypeVec:
		return Value{x: v.word(2 * i), y: v.word(2*i + 1)}
	case TypeText:
		texts, start := v.text[v.Len()*wordSize:], uint64(0)
		if i > 0 {
			start = v.word(i - 1)
		}
		return Text(texts[start:v.word(i)])
	default:
		return Value{x: v.word(i), y: uint64(item)}
	}
}

// Items yields the items of a list in order, and nothing for any other value.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := range v.Len() {
			if !yield(v.Index(i)) {
				return
			}
		}
	}
}

// Append returns a new list with the items added at the end. It panics as [List] does.
func (v Value) Append(items ...Value) Value {
	all := slices.AppendSeq(make([]Value, 0, v.Len()+len(items)), v.Items())
	return List(v.Type().Item(), append(all, items...)...)
}

func (v Value) cellSize() int {
	if v.Type().Item() == TypeVec {
		return 2 * wordSize
	}
	return wordSize
}

func (v Value) word(i int) uint64 {
	return binary.LittleEndian.Uint64([]byte(v.text[i*wordSize : (i+1)*wordSize]))
}

// formatList writes a list as [a, b], with each item as format writes it.
func (v Value) formatList(format func(Value) string) string {
	texts := make([]string, v.Len())
	for i := range texts {
		texts[i] = format(v.Index(i))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
