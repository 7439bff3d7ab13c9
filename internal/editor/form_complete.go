package editor

import (
	"strings"

	"github.com/stagecraft/stagecraft/internal/assist"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// caretMark is written at the caret, to find where that ends up in the file whatever quotes the text gets.
const caretMark = "zqcaretqz"

// Suggestion is a text to complete with, and a few words about it.
type Suggestion struct{ Text, Detail string }

// Complete returns what could stand in a row's text from start up to the caret, best first. It writes the text into a
// copy of the file, and asks what a text editor would be offered there.
func (f *Form) Complete(row *Row, text string, caret int) (start int, suggestions []Suggestion) {
	document := edit.Open(f.file)
	if row.write == nil || row.set != nil || row.write(document, text[:caret]+caretMark+text[caret:]) != nil {
		return caret, nil
	}
	before, after, _ := strings.Cut(document.Edit().Text(), caretMark)
	file := source.NewFile(f.file.Name, []byte(before+after))
	items, _ := assist.Complete(f.session.Project.Index, file, len(before))
	var others []Suggestion // those that have the letters that were typed, but do not start with them
	start = caret
	for _, item := range items {
		typed := file.Slice(item.Span)
		isFirst := len(suggestions)+len(others) == 0
		if item.IsKey || !strings.HasSuffix(text[:caret], typed) || !isFirst && caret-len(typed) != start || !assist.Matches(item.Text, typed) {
			continue
		}
		start = caret - len(typed)
		suggestion := Suggestion{strings.TrimSuffix(item.Text, ": "), item.Detail}
		if strings.HasPrefix(strings.ToLower(item.Text), strings.ToLower(typed)) {
			suggestions = append(suggestions, suggestion)
		} else {
			others = append(others, suggestion)
		}
	}
	return start, append(suggestions, others...)
}
