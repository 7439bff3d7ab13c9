package fixes

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/internal/assist"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// bothMeanings offers each meaning of a value that can be read in two ways. The message tells which kind of doubt it is.
func (f *fixer) bothMeanings() {
	nodes := source.Path(f.file.Documents, f.Span.Start)
	if len(nodes) < 2 {
		return
	}
	value, parent := nodes[len(nodes)-1], nodes[len(nodes)-2]
	switch {
	case strings.Contains(f.Message, "for a comment"):
		f.textOrComment(value, parent)
	case strings.Contains(f.Message, "adds to nothing"):
		f.valueOrSum()
	case strings.Contains(f.Message, "the very words"):
		f.wordsOrExpression(value)
	default:
		f.severalOrOne(value, parent)
	}
}

// textOrComment mends a text such as `You are my #1 fan`.
func (f *fixer) textOrComment(value, parent *source.Node) {
	rest := strings.TrimRight(f.file.Text[value.End:f.file.Line(f.Pos.Line).End], " \t")
	if parent.Style == source.Block {
		whole := strings.TrimSpace(edit.String(value.Text + rest).YAML())
		f.change("Keep the # as part of the text", edit.Replace(value.Start, value.End+len(rest), whole))
	}
	afterSigns := value.End + len(rest) - len(strings.TrimLeft(rest, " \t#"))
	f.change("Make it a comment", edit.Insert(afterSigns, " "))
}

// plusAdvice matches the two ways of writing that the message about a plus gives. The second may be only an example.
var plusAdvice = regexp.MustCompile(`for that value itself, write (.*); to add it, (?:write (.*)|.*as in (position\(self\).*))?`)

// valueOrSum mends a value such as +1.
func (f *fixer) valueOrSum() {
	advice := plusAdvice.FindStringSubmatch(f.Message)
	if advice == nil {
		return
	}
	pos := f.Pos
	if nodes := source.Path(f.file.Documents, f.Span.Start); strings.HasPrefix(advice[1], "[") {
		for _, n := range nodes {
			if n.Key != nil {
				pos = f.file.Pos(n.Key.Start) // and not its first item
			}
		}
	}
	plain, err := edit.Parse(advice[1])
	if err == nil {
		f.setValue("Write the value itself: "+advice[1], pos, plain)
	}
	sums := []string{advice[2] + advice[3]}
	if sums[0] == "" {
		sums = f.sumsWithMarkers(advice[1])
	}
	for _, sum := range sums {
		f.setValue("Add it: "+sum, pos, edit.Expr(sum))
	}
}

// sumsWithMarkers returns a time after each marker of the finding's sequence.
func (f *fixer) sumsWithMarkers(time string) (sums []string) {
	if f.project.Index.Linked == nil || !strings.Contains(f.Message, "marker") {
		return nil
	}
	for _, sequence := range f.project.Index.Linked.Specs.Sequences {
		for _, named := range sequence.Markers {
			if sequence.Name == f.Script {
				sums = append(sums, named.Name+" + "+time)
			}
		}
	}
	return sums
}

// wordsOrExpression mends an expression that is given to a text, such as `gold: gold + 1`.
func (f *fixer) wordsOrExpression(value *source.Node) {
	if value.Key == nil || value.Kind != source.Scalar {
		return
	}
	pos := f.file.Pos(value.Key.Start)
	if strings.Contains(f.Message, "for their value, write") {
		f.setValue("Work the expression out", pos, edit.Expr("${"+value.Text+"}"))
	}
	if use := f.project.Index.At(f.file.Name, value.Key.End); use != nil && strings.Contains(f.Message, "for a number") {
		f.declareAsNumber(use.Name)
		variable, addend, isSum := strings.Cut(value.Text, "+")
		if isSum {
			joined := "${" + strings.TrimSpace(variable) + "}" + strings.Trim(strings.TrimSpace(addend), `'"`)
			f.setValue("Add to the text: "+joined, pos, edit.Expr(joined))
		}
		return
	}
	f.setValue("Keep the very words", pos, edit.Expr("${"+strconv.Quote(value.Text)+"}"))
}

// declareAsNumber offers to take the quotes off a variable's first value.
func (f *fixer) declareAsNumber(name symbol.Name) {
	for _, definition := range f.project.Index.Of(name, symbol.Define) {
		v := assist.VariableOf(f.project.Index.Linked.Program, name)
		number := edit.Number(0)
		if v != nil && v.Initial.IsSet() && !script.ReadsAsText(v.Initial.Text()) && v.Initial.Text() != "" {
			number = edit.Expr(v.Initial.Text())
		}
		f.setValue("Declare "+name.Text+" as a number", definition.Pos, number)
	}
}

// severalOrOne mends a value that YAML reads as one item, and that looks like several.
func (f *fixer) severalOrOne(value, parent *source.Node) {
	if value.Kind != source.Scalar {
		return
	}
	var items []edit.Value
	written, separator := f.file.Slice(value.Span), "\n"
	if !strings.Contains(written, separator) {
		separator = ","
	}
	for item := range strings.SplitSeq(written, separator) {
		item = strings.TrimSpace(item)
		if len(items) > 0 && strings.Contains(f.Message, "its dash") {
			item = strings.TrimSpace(strings.TrimPrefix(item, "-"))
		}
		if item != "" {
			items = append(items, edit.Expr(item))
		}
	}
	takesList := parent.Kind == source.List || !strings.Contains(f.Message, "its dash") || value.Key.Text == "options" || value.Key.Text == "lines"
	if takesList {
		f.rewrite("Make them separate items", f.file.File, func(d *edit.Document) error {
			at, _ := d.PathAt(f.file.Pos(value.End - 1)) // Set refuses the empty path
			if parent.Kind != source.List {
				return d.Set(at, edit.List(items...))
			}
			err := d.Set(at, items[0])
			for i := 1; i < len(items) && err == nil; i++ {
				err = d.Insert(at.Parent().Item(at.Index()+i), items[i])
			}
			return err
		})
	} else {
		f.lineUpDash(value)
	}
	f.change("Make it one text", edit.Change{Span: value.Span, Text: "'" + strings.ReplaceAll(value.Text, "'", "''") + "'"})
}

// lineUpDash moves the later lines of a text to the column of the item that the text is part of, as the next step.
func (f *fixer) lineUpDash(value *source.Node) {
	var list *source.Node
	for _, n := range source.Path(f.file.Documents, value.Start) {
		if n.Kind == source.List && n.Style == source.Block {
			list = n
		}
	}
	if list == nil {
		return
	}
	indentation := strings.Repeat(" ", f.file.Pos(list.Start).Column-1)
	var changes []edit.Change
	for number := f.file.Pos(value.Start).Line + 1; number <= f.file.Pos(value.End).Line; number++ {
		line := f.file.Line(number)
		if content := strings.TrimLeft(f.file.Slice(line), " \t"); strings.HasPrefix(content, "-") {
			changes = append(changes, edit.Replace(line.Start, line.End-len(content), indentation))
		}
	}
	f.change("Make them separate items", changes...)
}
