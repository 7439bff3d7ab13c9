package level

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

type nodeKind uint8

const (
	textNode    nodeKind = iota // an XML attribute or a JSON string
	literalNode                 // a JSON number, true or false
	nullNode
	recordNode // an XML element or a JSON object
	listNode
	rawNode // the cells of a layer, kept as their text in the file until a level needs them
)

// node is a part of an XML or a JSON file, so that one reader serves both of Tiled's formats.
// Its methods take nil, which stands for a part that is absent.
type node struct {
	name     string
	text     string // shares the file's memory: clone what outlives the document
	children []node
	offset   int32
	kind     nodeKind
}

// get returns the named attribute, element or member, unless it is null.
func (n *node) get(name string) *node {
	parts := n.parts()
	for i := range parts {
		if parts[i].name == name && parts[i].kind != nullNode {
			return &parts[i]
		}
	}
	return nil
}

// parts returns the attributes and elements, the members or the items.
func (n *node) parts() []node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	return n.text
}

func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for i := range n.parts() {
			if !yield(&n.children[i]) {
				return
			}
		}
	}
}

// each visits the items of the JSON member called list, or else the XML elements called element.
func (n *node) each(element, list string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		listed := n.get(list)
		for part := range cmp.Or(listed, n).all() {
			if (listed != nil || part.name == element) && !yield(part) {
				return
			}
		}
	}
}

// document is a parsed file. Its accessors report a bad value and go on with zero.
type document struct {
	*reader
	file   string
	source string
	root   *node
	xml    bool
	links  map[string]*document
	lineIndex
}

func newDocument(r *reader, file, source string) *document {
	return &document{reader: r, file: file, source: source, links: map[string]*document{}}
}

func (d *document) pos(n *node) flow.Pos { return d.posAt(int(n.offset)) }

// word returns the text of a node, which may be absent, in the Unicode normalisation that scripts are read in.
func (d *document) word(n *node) string { return d.normalised(n.string()) }

// normalised returns a copy of a text in which an accented letter is one character, however it was typed.
func (r *reader) normalised(text string) string { return r.intern(norm.NFC.String(text)) }

// intern returns text in memory of its own, which it shares with an equal text that was lately asked for.
func (r *reader) intern(text string) string {
	word := &r.words[maphash.String(r.seed, text)%uint64(len(r.words))]
	if *word != text {
		*word = strings.Clone(text)
	}
	return *word
}

// need is get for a part that must be there.
func (d *document) need(n *node, name string) *node {
	part := n.get(name)
	if part == nil {
		d.fail(flow.CodeMissingKey, d.pos(n), "%q is missing here", name)
	}
	return part
}

// list returns the items of a JSON list, which may be absent.
func (d *document) list(n *node) []node {
	if n != nil && n.kind != listNode {
		d.mismatch(n, "a list")
		return nil
	}
	return n.parts()
}

// items visits the items of a JSON list, which may be absent.
func (d *document) items(n *node) iter.Seq[*node] {
	d.list(n)
	return n.all()
}

// mismatch reports that a node is not what its place takes.
func (d *document) mismatch(n *node, want string) {
	d.fail(flow.CodeTypeMismatch, d.pos(n), "expected %s, not %s", want, n.describe())
}

func (n *node) describe() string {
	switch n.kind {
	case recordNode:
		return "an object"
	case nullNode:
		return "null"
	case listNode:
		return "a list"
	default:
		return wording.Quote(n.text)
	}
}

// float returns a finite number, or 0 if n is absent.
func (d *document) float(n *node) float64 {
	if n == nil {
		return 0
	}
	f, err := strconv.ParseFloat(strings.TrimSpace(n.text), 64)
	if err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
		return f
	}
	if strings.Contains(n.text, ",") {
		d.mismatch(n, "a number with a decimal point and no comma")
	} else {
		d.mismatch(n, "a number")
	}
	return 0
}

// number is float for a coordinate, a size or an angle.
func (d *document) number(n *node) float64 {
	f := d.float(n)
	if math.Abs(f) > maxCoordinate {
		d.fail(flow.CodeTooLarge, d.pos(n), "%s is too large; the limit is %.0f", n.describe(), maxCoordinate)
		return 0
	}
	return f
}

func (d *document) vec(n *node, x, y string) flow.Vec {
	return flow.Vec{X: d.number(n.get(x)), Y: d.number(n.get(y))}
}

func (d *document) integer(n *node) int64 {
	if n == nil {
		return 0
	}
	if i, err := strconv.ParseInt(n.text, 10, 64); err == nil {
		return i
	}
	f := d.float(n)
	if f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		d.mismatch(n, "a whole number")
		return 0
	}
	return int64(f)
}

func (d *document) boolean(n *node, absent bool) bool {
	if n == nil {
		return absent
	}
	b, err := strconv.ParseBool(strings.TrimSpace(n.text))
	if err != nil {
		d.mismatch(n, "true or false")
	}
	return b
}
