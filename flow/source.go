package flow

import "fmt"

// Pos is a place in a file. Lines and columns count from 1; the zero Pos belongs to what was built in Go.
type Pos struct {
	File   string
	Line   int
	Column int
}

// String returns file:line:column, or as much of it as is known.
func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Source tells where a spec and each of its parts was written. Specs built in Go leave it nil,
// and all its methods work on nil.
type Source struct {
	Key    string   // the key under which it stands in a mapping
	KeyPos Pos      // where that key stands; the same as Pos for an item of a list
	Pos    Pos      // where the value starts; for a quoted text, inside the quotes
	Quoted bool     // whether it is a text in quotes, or a block of text
	List   bool     // whether Parts are items rather than entries
	Parts  []Source // in the order written
}

// At returns the part under the given keys. It stops at the last one that exists, so that
// a short form stands for all the fields of the long one.
func (s *Source) At(keys ...string) *Source {
	if s == nil || len(keys) == 0 {
		return s
	}
	for i := range s.Parts {
		if s.Parts[i].Key == keys[0] {
			return s.Parts[i].At(keys[1:]...)
		}
	}
	return s
}

// Item returns the i-th item of a list, or s itself where one value was written in place of a list.
func (s *Source) Item(i int) *Source {
	if s == nil || !s.List || i >= len(s.Parts) {
		return s
	}
	return &s.Parts[i]
}

// Start returns where the value starts.
func (s *Source) Start() Pos {
	if s == nil {
		return Pos{}
	}
	return s.Pos
}

// Head returns where the value's key stands.
func (s *Source) Head() Pos {
	if s == nil {
		return Pos{}
	}
	return s.KeyPos
}
