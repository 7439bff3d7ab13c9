package script

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Damage is what the mistakes found so far may have kept from a project. It tells which later errors only follow from
// those mistakes, so that each mistake gets one message.
type Damage struct {
	everything bool                  // a whole file is lost, so any name may be declared after all
	words      map[string]bool       // of the text that was not understood, which may have declared them
	begun      []string              // the last word of each broken line, which may be the first half of a name
	lines      map[line]harm         // the worst that happened to each line
	places     map[flow.Pos]bool     // that have an error
	scripts    map[string]bool       // that may have lost a step
	enclosing  map[*source.Node]bool // that have been noted as incomplete
}

// scriptDepth is how far a declaration is from the top of a file: below the document and the section.
const scriptDepth = 2

type line struct {
	file   string
	number int
}

func lineOf(pos flow.Pos) line { return line{pos.File, pos.Line} }

type harm uint8

const (
	incomplete harm = iota + 1 // what starts on the line may have lost a part
	guessed                    // nothing on the line is certain
)

func newDamage() *Damage {
	return &Damage{
		words: map[string]bool{}, lines: map[line]harm{}, places: map[flow.Pos]bool{},
		scripts: map[string]bool{}, enclosing: map[*source.Node]bool{},
	}
}

// Damage returns what the problems of reading the project may have cost it.
func (p *Project) Damage(problems flow.Diagnostics) *Damage {
	d := newDamage()
	for _, file := range p.parsed {
		d.addBrokenLines(file)
		for _, problem := range file.unreported {
			d.addProblem(file, problem)
		}
	}
	for _, problem := range problems {
		if problem.Severity == flow.Error {
			d.addProblem(p.parsed[problem.Pos.File], problem)
		}
	}
	return d
}

// RepeatedKeys yields, in no order, each section and name that reading has reported as given twice there.
func (p *Project) RepeatedKeys(yield func(section, name string) bool) {
	for _, f := range p.parsed {
		for _, problem := range f.Problems {
			if problem.Code != flow.CodeDuplicateName {
				continue
			}
			path := source.Path(f.Documents, f.Offset(problem.Pos))
			if len(path) != scriptDepth+1 {
				continue
			}
			section, name := path[scriptDepth-1].Key, path[scriptDepth].Key
			if section != nil && name != nil && !yield(section.Text, norm.NFC.String(name.Text)) {
				return
			}
		}
	}
}

func (d *Damage) harm(pos flow.Pos, how harm) { d.lines[lineOf(pos)] = max(d.lines[lineOf(pos)], how) }

func (d *Damage) addBrokenLines(f *File) {
	d.everything = d.everything || f.Lost
	for _, problem := range f.Problems {
		if len(f.Broken) > 0 && problem.Code == flow.CodeSyntax {
			d.harm(problem.Pos, guessed)
		}
	}
	for _, span := range f.Broken {
		d.Doubt(f.Slice(span))
		if words := wordsOf(f.Slice(span)); len(words) > 0 {
			d.begun = append(d.begun, words[len(words)-1])
		}
		d.harm(f.Pos(span.Start), guessed)
		d.addEnclosing(f, source.Path(f.Documents, span.Start))
		d.addEnclosing(f, source.Path(f.Documents, span.End))
	}
}

// addEnclosing notes that the values around a mistake may lack what it should have given them, or a result's name.
func (d *Damage) addEnclosing(f *File, path []*source.Node) {
	for depth, n := range path {
		if d.enclosing[n] {
			continue
		}
		d.enclosing[n] = true
		d.harm(f.Pos(n.Entry().Start), incomplete)
		if depth == scriptDepth && n.Key != nil {
			d.scripts[n.Key.Text] = true
		}
		for _, child := range n.Children {
			if child.Key != nil && child.Key.Text == "as" {
				d.Doubt(child.Text)
			}
		}
	}
}

// addProblem notes an error of a script file or, if f is nil, of another file.
func (d *Damage) addProblem(f *File, problem flow.Diagnostic) {
	d.places[problem.Pos] = true
	d.harm(problem.Pos, incomplete)
	if problem.Code == flow.CodeUnreadable || problem.Code == flow.CodeSyntax && f == nil {
		d.everything = true
	}
	if f == nil {
		return
	}
	path := source.Path(f.Documents, f.Offset(problem.Pos))
	if len(path) == 0 {
		return
	}
	d.addEnclosing(f, path)
	at := path[len(path)-1]
	switch problem.Code {
	case flow.CodeSyntax, flow.CodeYAMLTag, flow.CodeAmbiguous:
		d.places[f.Pos(at.Start)] = true
	case flow.CodeUnknownKey, flow.CodeTypeMismatch, flow.CodeDuplicateName:
		d.Doubt(f.Slice(at.Entry()))
	}
}

// Doubt notes that the names in a text may be meant to be declared, although they are not.
func (d *Damage) Doubt(text string) {
	for _, word := range wordsOf(text) {
		d.words[word] = true
	}
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return !isWordPart(c) })
}

// quotedName finds the name that an unknown-name error is about, which each of them quotes first.
var quotedName = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"`)

// Explains reports whether an error of the compiler's only follows from the damage.
func (d *Damage) Explains(problem flow.Diagnostic) bool {
	switch {
	case d.explainsByPlace(problem) || d.places[problem.Pos] && problem.Pos.Line > 0:
		return true
	case problem.Code != flow.CodeUnknownName:
		return false
	case d.everything:
		return true
	}
	name := quotedName.FindStringSubmatch(problem.Message)
	if name == nil { // such as a use of `event`, where the step that waits for one is lost
		return d.scripts[problem.Script]
	}
	words := wordsOf(name[1])
	for _, word := range words {
		if slices.ContainsFunc(d.begun, func(half string) bool { return strings.HasPrefix(word, half) }) {
			return true
		}
		if !d.words[word] {
			return false
		}
	}
	return len(words) > 0
}

func (d *Damage) explainsByPlace(problem flow.Diagnostic) bool {
	switch d.lines[lineOf(problem.Pos)] {
	case guessed:
		return true
	case incomplete:
		return strings.HasPrefix(string(problem.Code), "missing-") || problem.Code == flow.CodeBadValue
	}
	return false
}
