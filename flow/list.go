package flow

import (
	"encoding/binary"
	"fmt"
	"iter"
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
func List(item Type, items ...Value) Value { return ListOf(item).Zero().Append(items...) }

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

// Append returns a new list with the items added at the end. It panics as [List] does, and if v is no list.
func (v Value) Append(items ...Value) Value {
	if !v.Type().IsList() {
		panic("flow: Append needs a list, not " + v.Type().String())
	}
	itemType, cellsEnd := v.Type().Item(), v.Len()*v.cellSize()
	size := len(v.text) + len(items)*v.cellSize()
	for _, item := range items {
		size += len(item.text)
	}
	var packed strings.Builder
	packed.Grow(size)
	packed.WriteString(v.text[:cellsEnd])
	textsEnd := len(v.text) - cellsEnd
	for _, given := range items {
		item, ok := itemType.Convert(given)
		if !ok || !item.IsSet() {
			panic(fmt.Sprintf("flow: a %s cannot hold %s, which is %s", v.Type(), given, given.Type()))
		}
		if itemType == TypeText {
			textsEnd += len(item.text)
			item.x = uint64(textsEnd)
		}
		var cell [2 * wordSize]byte
		binary.LittleEndian.PutUint64(cell[:], item.x)
		binary.LittleEndian.PutUint64(cell[wordSize:], item.y)
		packed.Write(cell[:v.cellSize()])
	}
	packed.WriteString(v.text[cellsEnd:])
	for _, item := range items {
		packed.WriteString(item.text)
	}
	return Value{text: packed.String(), x: v.x + uint64(len(items)), y: v.y}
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
