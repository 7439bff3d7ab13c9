package edit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

var (
	// yarnSigns matches what Yarn or its markup would not take for words.
	yarnSigns = regexp.MustCompile(`[\\#{}\[\]]|<<+|//+`)
	// yarnStatement matches the start of a line that would be an option, a member of a group, or the end of a node.
	yarnStatement = regexp.MustCompile(`^(->|=>|===|---)`)
)

// YarnWords spells a speaker, who may be "", and a text for SetWords, so that the player reads both just as they are given.
func YarnWords(who, text string) string {
	escape := func(words string) string {
		return yarnSigns.ReplaceAllStringFunc(strings.TrimSpace(words), func(signs string) string {
			return `\` + strings.Join(strings.Split(signs, ""), `\`)
		})
	}
	withoutColons := strings.NewReplacer(":", `\:`).Replace
	words := withoutColons(escape(text))
	if strings.TrimSpace(who) != "" {
		words = withoutColons(escape(who)) + ": " + escape(text)
	}
	return yarnStatement.ReplaceAllString(words, `\$1`)
}

// SetWords changes the words of the Yarn line or option that stands on the line of a position. They are as a writer
// types them, with the speaker, {expressions} and markup. The line's condition, tags and comment stay. The lines that
// share its id by #shadow: must have the same words, so they change too.
func (p *Project) SetWords(at flow.Pos, words string) (result Result, err error) {
	target := p.lineAt(at)
	if target == nil {
		return Result{}, fmt.Errorf("%v: there is no line of Yarn here", at)
	}
	words = strings.TrimSpace(words)
	if err := checkWords(words); err != nil {
		return Result{}, fmt.Errorf("%v: %w", at, err)
	}
	for _, each := range p.specs.Yarn {
		file := each.Syntax()
		var changes []Change
		file.Lines(func(_ *yarn.Node, line *yarn.Line) {
			isTwin := line != target && idOf(line) != "" && idOf(line) == idOf(target) && len(line.Parts) > 0
			if isTwin {
				result.Notes = append(result.Notes, Note{file.Pos(line.Start), "this line changes too, since it has the same id"})
			}
			if isTwin || line == target {
				end := int(line.Parts[len(line.Parts)-1].End.Offset)
				changes = append(changes, Replace(int(line.Start.Offset), end, words+gapBefore(file.Text[end:], words)))
			}
		})
		e, err := New(file.File, narrowed(file.Text, changes)...)
		if err != nil {
			return Result{}, err
		}
		result.add(e)
	}
	return result, nil
}

// Words returns what SetWords would replace, and whether there is such a line.
func (p *Project) Words(at flow.Pos) (string, bool) {
	line := p.lineAt(at)
	if line == nil {
		return "", false
	}
	return p.yarnFile(at.File).Text[line.Start.Offset:line.Parts[len(line.Parts)-1].End.Offset], true
}

// lineAt returns the Yarn line or option that stands on the line of a position, or nil.
func (p *Project) lineAt(at flow.Pos) *yarn.Line {
	var target *yarn.Line
	if file := p.yarnFile(at.File); file != nil {
		file.Lines(func(_ *yarn.Node, line *yarn.Line) {
			if int(line.Start.Line) == at.Line && len(line.Parts) > 0 {
				target = line
			}
		})
	}
	return target
}

// gapBefore returns a space if words would otherwise run into the comment or the condition right after them.
func gapBefore(rest, words string) string {
	if last := words[len(words)-1:]; (last == "/" || last == "<") && strings.HasPrefix(rest, last) {
		return " "
	}
	return ""
}

func idOf(line *yarn.Line) string {
	id, found := line.Tag(yarn.LineTag)
	if !found {
		id, _ = line.Tag(yarn.ShadowTag)
	}
	return id.Text
}

// checkWords refuses words that would be more or less than the words of one line.
func checkWords(words string) error {
	if words == "" || strings.ContainsAny(words, "\r\n") {
		return fmt.Errorf("the words of a line cannot be empty, or have a line break")
	}
	file := yarn.Parse("", []byte("title: A\n---\n"+words+"\n===\n"))
	if len(file.Problems) > 0 {
		return fmt.Errorf("these words cannot be read: %s", file.Problems[0].Message)
	}
	for _, statement := range file.Nodes[0].Body {
		line, isLine := statement.(*yarn.Line)
		if isLine && int(line.Parts[len(line.Parts)-1].End.Offset-line.Start.Offset) == len(words) {
			return nil
		}
	}
	return fmt.Errorf(`a part of %q would be read as a tag, a command or a comment; put a \ before the sign`, words)
}
