package index

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// A spanFinder gives each use the span of its name, by looking at the text from where the use is known to start.
type spanFinder struct {
	project *script.Project
	finders map[string]*script.Finder // by file
	after   map[onLine]flow.Pos       // in Yarn, where a name was last found on a line
}

type onLine struct {
	name symbol.Name
	file string
	line int
}

func newSpanFinder(project *script.Project) *spanFinder {
	return &spanFinder{project: project, finders: map[string]*script.Finder{}, after: map[onLine]flow.Pos{}}
}

// locate sets a use's Span and makes its Pos exact, if its name is written in a script file.
func (s *spanFinder) locate(use *Use) {
	file := s.project.File(use.Pos.File)
	if file == nil {
		return
	}
	if s.finders[file.Name] == nil {
		s.finders[file.Name] = &script.Finder{File: file}
	}
	var span source.Span
	var written bool
	if len(file.Documents) > 0 {
		span, written = s.finders[file.Name].Find(use.Pos, use.Text)
	} else {
		span, written = s.findInYarn(s.finders[file.Name], use)
	}
	if written {
		use.Span, use.Pos = span, file.Pos(span.Start)
	}
}

// findInYarn finds a name in Yarn, whose steps know only where their statement starts. Each use of a name takes the next
// place where it stands on the line.
func (s *spanFinder) findInYarn(finder *script.Finder, use *Use) (source.Span, bool) {
	key, from, sign := onLine{use.Name, use.Pos.File, use.Pos.Line}, use.Pos, ""
	if after, found := s.after[key]; found {
		from = after
	}
	if use.Kind == symbol.Variable {
		sign = "$"
	}
	span, written := finder.Find(from, sign+use.Text)
	if written {
		s.after[key] = finder.File.Pos(span.End)
		span.Start += len(sign)
	}
	return span, written
}
