package expr

import (
	"hash/maphash"

	"github.com/stagecraft/stagecraft/internal/core"
)

// binding is the latest name that a scope has been given. It never changes, so copies of a scope share it.
type binding struct {
	name     string
	variable *core.Variable // nil hides the name
	earlier  *binding
	all      *trie // finds this one and the earlier ones
}

// trie finds the latest binding of a name, by two bits of the name's hash at each level.
type trie struct {
	latest *binding
	next   [4]*trie
}

// with returns a trie that also has b, and shares all but the path to it.
func (t *trie) with(b *binding, hash uint64) *trie {
	if t == nil {
		return &trie{latest: b}
	}
	changed := *t
	if t.latest.name == b.name {
		changed.latest = b
	} else {
		changed.next[hash%4] = t.next[hash%4].with(b, hash/4)
	}
	return &changed
}

func (t *trie) find(name string, hash uint64) *core.Variable {
	for ; t != nil; t, hash = t.next[hash%4], hash/4 {
		if t.latest.name == name {
			return t.latest.variable
		}
	}
	return nil
}

// Bind makes a name mean a variable from here on. A dotted name is a member, such as hit.damage.
func (s *Scope) Bind(name string, v *core.Variable) {
	b := &binding{name: name, variable: v, earlier: s.bindings}
	if b.earlier != nil {
		b.all = b.earlier.all
	}
	s.bindings, b.all = b, b.all.with(b, maphash.String(s.seed, name))
}

// Bound returns the script's own variable of that name, or nil.
func (s *Scope) Bound(name string) *core.Variable {
	if s.bindings != nil {
		if v := s.bindings.all.find(name, maphash.String(s.seed, name)); v != nil {
			return v
		}
	}
	return s.Place.Script.Locals.Find(name)
}
