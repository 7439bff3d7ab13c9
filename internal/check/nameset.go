package check

import (
	"maps"
	"strings"

	"github.com/stagecraft/stagecraft/internal/suggest"
)

// maxHints bounds the suggestions among one kind of names, since each looks at them all.
const maxHints = 50

// A nameSet is a set of names, some of which are only known in part because they hold ${...}.
type nameSet struct {
	exact    map[string]bool
	patterns map[pattern]bool
	lengths  map[[2]int]bool // of the patterns' prefixes and suffixes, so that a look-up need not try each
	hints    int
}

// A pattern is the text before a name's first ${...} and after its last.
type pattern struct{ prefix, suffix string }

func newNameSet() *nameSet {
	return &nameSet{exact: map[string]bool{}, patterns: map[pattern]bool{}, lengths: map[[2]int]bool{}}
}

func (n *nameSet) addPattern(prefix, suffix string) {
	n.patterns[pattern{prefix, suffix}], n.lengths[[2]int{len(prefix), len(suffix)}] = true, true
}

func (n *nameSet) add(name string) {
	if prefix, rest, computed := strings.Cut(name, "${"); computed {
		n.addPattern(prefix, rest[strings.LastIndexByte(rest, '}')+1:])
	} else {
		n.exact[name] = true
	}
}

// addTag adds a tag and those above it, all of which its holder satisfies.
func (n *nameSet) addTag(tag string) {
	if prefix, _, computed := strings.Cut(tag, "${"); computed {
		n.addPattern(prefix, "")
		tag = prefix[:max(strings.LastIndexByte(prefix, '.'), 0)]
	}
	for _, satisfied := range lineage(tag) {
		n.exact[satisfied] = true
	}
}

// lineage returns a tag and those above it: "A.B", "A".
func lineage(tag string) []string {
	var tags []string
	for ; tag != ""; tag = tag[:max(strings.LastIndexByte(tag, '.'), 0)] {
		tags = append(tags, tag)
	}
	return tags
}

// lacks tells whether name is certainly not in the set.
func (n *nameSet) lacks(name string) bool {
	if name == "" || n.exact[name] || strings.Contains(name, "${") {
		return false
	}
	for l := range n.lengths {
		if l[0]+l[1] <= len(name) && n.patterns[pattern{name[:l[0]], name[len(name)-l[1]:]}] {
			return false
		}
	}
	return true
}

// hint suggests a name of the set for one that it lacks, or else gives the advice.
func (n *nameSet) hint(name, advice string) string {
	if n.hints++; n.hints <= maxHints {
		if hint := suggest.Hint(name, maps.Keys(n.exact)); hint != "" {
			return hint
		}
	}
	return "; " + advice
}
