package editor

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
)

// YarnForm returns the form of the Yarn line or option at a position, or nil if there is none.
func (s *Session) YarnForm(at flow.Pos) *Form {
	words, found := s.Project.Words(at)
	if !found {
		return nil
	}
	f := &Form{
		Title: "Yarn line", Doc: "Its speaker and its words, as in the file. Its tags and its condition stay.",
		session: s, file: s.File(at.File),
	}
	line := f.file.Line(at.Line)
	f.Rows = []*Row{{
		ID: at.String(), Text: words, Prose: true, span: line,
		set: func(text string) (edit.Result, error) { return s.Project.SetWords(at, text) },
	}}
	f.placeProblems(line)
	return f
}
