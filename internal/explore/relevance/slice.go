package relevance

import "slices"

// Slice is the part of a game that some goals or checks depend on.
type Slice struct {
	model *Model
	nodeSet
	whole bool
}

// Slice returns all that some nodes depend on.
func (m *Model) Slice(seeds ...*Node) *Slice {
	s := &Slice{model: m, nodeSet: make(nodeSet, len(m.nodes))}
	s.Add(append(slices.Clip(seeds), m.always)...)
	return s
}

// Whole returns the slice that leaves nothing out, and takes no value for another.
func (m *Model) Whole() *Slice {
	s := m.Slice(m.nodes...)
	s.whole = true
	return s
}

// Add adds what some more nodes depend on, and reports whether the slice has grown.
func (s *Slice) Add(seeds ...*Node) bool {
	grew := s.add(seeds...)
	for again := grew; again && s.holds(timers, ""); {
		again = s.add(s.delays()...)
	}
	return grew
}

// delays returns the places that count once time does: the lines with which the player can hold up a script of the
// slice, and whatever can keep the player waiting.
func (s *Slice) delays() (nodes []*Node) {
	m := s.model
	for _, p := range m.places {
		switch {
		case p.unit == nil || !m.locksInput(p):
		case p.Kind == "lock_input" || m.isCutscene(p) && m.sequences[p.Script.Name].Unskippable:
			nodes = append(nodes, p.effect)
		case s.has(p.unit.node):
			nodes = append(nodes, p.live)
		}
	}
	return nodes
}

func (s *Slice) holds(k kind, name string) bool {
	return s.has(s.model.all[k]) || s.has(s.model.facts[fact{kind: k, name: name}])
}

func (s *Slice) holdsFor(k kind, template int32) bool {
	return s.has(s.model.facts[fact{kind: k, template: template}])
}

// Size returns the number of things in the slice that tell states apart.
func (s *Slice) Size() (size int) {
	for _, n := range s.model.nodes {
		if n.stateful && s.has(n) {
			size++
		}
	}
	return size
}

// Covers reports whether a search of this slice has all the states of another.
func (s *Slice) Covers(other *Slice) bool {
	return !slices.ContainsFunc(s.model.nodes, func(n *Node) bool { return n.stateful && other.has(n) && !s.has(n) })
}

// AlmostCovers reports whether this slice has most of another, and all that the player can walk up to in it. One search of
// both is then likely to cost less than two.
func (s *Slice) AlmostCovers(other *Slice) bool {
	for _, k := range []kind{usable, volume, touchable} {
		if slices.ContainsFunc(s.model.all[k].needs, func(n *Node) bool { return other.has(n) && !s.has(n) }) {
			return false
		}
	}
	lacking := 0
	for _, n := range s.model.nodes {
		if n.stateful && other.has(n) && !s.has(n) {
			lacking++
		}
	}
	return lacking*8 <= other.Size()
}

// Clone returns a copy that can grow by itself.
func (s *Slice) Clone() *Slice { return &Slice{s.model, slices.Clone(s.nodeSet), s.whole} }

// Guesses lists what the slice depends on, and a search does not model.
func (s *Slice) Guesses() (guesses []string) {
	for _, n := range s.model.nodes {
		if n.guess != "" && s.has(n) && !slices.Contains(guesses, n.guess) {
			guesses = append(guesses, n.guess)
		}
	}
	_, unknown := s.gameEvents(s.usage())
	return append(guesses, unknown...)
}
