package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn"
	"github.com/stagecraft/stagecraft/internal/yarn/lower"
)

// A yarnRenaming finds the old name in one Yarn file. Its syntax tells what variables, titles, functions and enums are,
// even in statements that never run. A string or a command's word is a name only on a line where the index has one.
type yarnRenaming struct {
	*renaming
	file    *yarn.File
	changes []Change
	maybe   map[int][]source.Span // by line, the strings and words that start with the old name
}

func (r *renaming) respellYarn(file *yarn.File, uses []*index.Use) []Change {
	y := &yarnRenaming{renaming: r, file: file, maybe: map[int][]source.Span{}}
	for _, node := range file.Nodes {
		y.word(symbol.Script, "", node.Title)
		for _, when := range node.When {
			y.expression(when.If)
		}
		yarn.Walk(node.Body, y.statement)
	}
	byLine := map[int][]*index.Use{}
	for _, use := range uses {
		byLine[use.Pos.Line] = append(byLine[use.Pos.Line], use)
	}
	for line, spans := range y.maybe {
		y.choose(spans, byLine[line])
	}
	return y.changes
}

// choose renames as many of a line's strings and words as the index has uses there. If some must be mere text, it
// prefers those that the index points at.
func (y *yarnRenaming) choose(spans []source.Span, uses []*index.Use) {
	var pointedAt, others []source.Span
	for _, span := range spans {
		if slices.ContainsFunc(uses, func(use *index.Use) bool { return use.Span.Start == span.Start }) {
			pointedAt = append(pointedAt, span)
		} else {
			others = append(others, span)
		}
	}
	for _, span := range slices.Concat(pointedAt, others)[:min(len(spans), len(uses))] {
		y.changes = append(y.changes, Change{span, y.to})
	}
}

// word renames a word that is certain to be a name of the given kind, if it is the one.
func (y *yarnRenaming) word(kind symbol.Kind, owner string, w yarn.Word) {
	name := symbol.Name{Kind: kind, Owner: owner, Text: w.Text}
	if kind == symbol.Variable {
		name.Text = lower.GlobalName(w.Text)
	}
	if renamed := y.renamed(name); w.Text != "" && renamed.Text != name.Text {
		y.changes = append(y.changes, Replace(int(w.End.Offset)-len(w.Text), int(w.End.Offset), renamed.Text))
	}
}

func (y *yarnRenaming) statement(statement yarn.Statement) {
	switch s := statement.(type) {
	case *yarn.Line:
		y.parts(s.Parts)
		y.expression(s.Condition.If)
	case *yarn.If:
		for _, clause := range s.Clauses {
			y.expression(clause.If)
		}
	case *yarn.Once:
		y.expression(s.If)
	case *yarn.Set:
		y.word(symbol.Variable, "", s.Variable)
		y.expression(s.Value)
	case *yarn.Declare:
		y.word(symbol.Variable, "", s.Variable)
		y.word(symbol.Enum, "", s.Type)
		y.expression(s.Value)
	case *yarn.Enum:
		y.word(symbol.Enum, "", s.Name)
		for _, c := range s.Cases {
			y.word(symbol.EnumMember, s.Name.Text, c.Name)
		}
	case *yarn.Jump:
		y.word(symbol.Script, "", s.Title)
		y.expression(s.Computed)
	case *yarn.Call:
		if y.from.Kind == symbol.Action {
			y.word(symbol.Action, "", s.Function.Word)
		}
		y.expression(s.Function)
	case *yarn.Command:
		y.command(s)
	}
}

func (y *yarnRenaming) parts(parts []yarn.Part) {
	for _, part := range parts {
		y.expression(part.Expr)
	}
}

func (y *yarnRenaming) expression(root *yarn.Expr) {
	if root == nil {
		return
	}
	root.Walk(func(x *yarn.Expr) {
		switch x.Kind {
		case yarn.Variable:
			y.word(symbol.Variable, "", x.Word)
		case yarn.FunctionCall:
			y.word(symbol.Function, "", x.Word)
		case yarn.Member:
			y.member(x)
		case yarn.String:
			y.perhaps(x.Word.Text, int(x.Word.Start.Offset)+len(`"`))
		}
	})
}

// member renames Enum.Case, or .Case, whose enum only the compiler knows if several have that case.
func (y *yarnRenaming) member(x *yarn.Expr) {
	y.word(symbol.Enum, "", x.Owner)
	if y.from.Kind != symbol.EnumMember || x.Word.Text != y.from.Text {
		return
	}
	sharesCase := slices.ContainsFunc(y.Index.Names(symbol.Enum, ""), func(enum string) bool {
		return enum != y.from.Owner && len(y.Index.Of(symbol.Name{Kind: symbol.EnumMember, Owner: enum, Text: x.Word.Text})) > 0
	})
	switch {
	case x.Owner.Text != "":
		y.word(symbol.EnumMember, x.Owner.Text, x.Word)
	case sharesCase:
		y.perhaps(x.Word.Text, int(x.Word.End.Offset)-len(x.Word.Text))
	default:
		y.word(symbol.EnumMember, y.from.Owner, x.Word)
	}
}

var commandWord = regexp.MustCompile(`"[^"]*"?|[^\s"]+`)

// command looks at the words of a command. Only an action's name can be the first.
func (y *yarnRenaming) command(s *yarn.Command) {
	y.parts(s.Parts)
	for i, part := range s.Parts {
		for j, found := range commandWord.FindAllStringIndex(part.Text, -1) {
			word, offset := part.Text[found[0]:found[1]], int(part.Start.Offset)+found[0]
			if strings.HasPrefix(word, `"`) {
				word, offset = strings.Trim(word, `"`), offset+len(`"`)
			}
			if isFirst := i == 0 && j == 0; isFirst == (y.from.Kind == symbol.Action) {
				y.perhaps(word, offset)
			}
		}
	}
}

// perhaps notes a text at an offset that is the old name if the index agrees.
func (y *yarnRenaming) perhaps(text string, offset int) {
	if y.from.Kind != symbol.Variable && y.renamedText(text) != text && strings.HasPrefix(y.file.Text[offset:], y.from.Text) {
		line := y.file.File.Pos(offset).Line
		y.maybe[line] = append(y.maybe[line], source.Span{Start: offset, End: offset + len(y.from.Text)})
	}
}
