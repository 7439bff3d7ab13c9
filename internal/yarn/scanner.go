package yarn

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
)

// tabWidth is how many spaces of indentation a tab counts as.
const tabWidth = 8

// scanner moves through a file, one line at a time. It never reads past the end of the current line.
type scanner struct {
	file     *File
	at       int  // the offset of the next byte
	end      int  // the offset of the current line's end, before its line break
	next     int  // the offset of the next line
	indent   int  // of the current line
	ended    bool // there are no more lines
	failed   bool // the current line has had its syntax error, and more would only follow from that
	counted  Point
	previous Point // the end of the line before
}

// nextLine moves to the first character of the next line that is not white space.
func (s *scanner) nextLine() {
	text := s.file.Text
	s.at = s.end
	s.previous = s.point()
	if s.next > len(text) {
		s.ended = true
		return
	}
	s.at, s.failed, s.indent = s.next, false, 0
	s.counted = Point{Line: s.counted.Line + 1, Column: 1, Offset: int32(s.at)}
	s.end, s.next = lineEnd(text, s.at)
	start := s.at
	s.skipSpace()
	for _, r := range text[start:s.at] {
		if r == '\t' {
			s.indent += tabWidth
		} else {
			s.indent++
		}
	}
}

// lineEnd returns where the line that holds an offset ends, and where the next one starts.
func lineEnd(text string, from int) (end, next int) {
	length := strings.IndexAny(text[from:], "\r\n")
	if length < 0 {
		return len(text), len(text) + 1
	}
	end = from + length
	if strings.HasPrefix(text[end:], "\r\n") {
		return end, end + 2
	}
	return end, end + 1
}

// point returns the place of the next byte.
func (s *scanner) point() Point { return s.pointAt(s.at) }

// pointAt counts columns from the last point that was asked for, so that a long line is counted only once.
func (s *scanner) pointAt(offset int) Point {
	last := int(s.counted.Offset)
	if offset >= last {
		s.counted.Column += int32(utf8.RuneCountInString(s.file.Text[last:offset]))
	} else {
		s.counted.Column -= int32(utf8.RuneCountInString(s.file.Text[offset:last]))
	}
	s.counted.Offset = int32(offset)
	return s.counted
}

// since returns the span from a point to the next byte.
func (s *scanner) since(start Point) Span { return Span{start, s.point()} }

func (s *scanner) rest() string { return s.file.Text[s.at:s.end] }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.rest(), prefix) }

// take moves past a prefix, and reports whether it was there.
func (s *scanner) take(prefix string) bool {
	if !s.sees(prefix) {
		return false
	}
	s.at += len(prefix)
	return true
}

// takeWhile moves past the characters that belong, and returns them.
func (s *scanner) takeWhile(belongs func(rune) bool) string {
	rest := s.rest()
	length := len(rest) - len(strings.TrimLeftFunc(rest, belongs))
	s.at += length
	return rest[:length]
}

func (s *scanner) skipSpace() { s.takeWhile(unicode.IsSpace) }

// atEnd skips white space, and reports whether no more than a comment is left of the line.
func (s *scanner) atEnd() bool {
	s.skipSpace()
	return s.at == s.end || s.sees("//")
}

// name reads an identifier, which is empty if none starts here.
func (s *scanner) name() Word {
	start := s.point()
	if first, _ := utf8.DecodeRuneInString(s.rest()); unicode.IsDigit(first) {
		return Word{Span: Span{start, start}}
	}
	text := s.takeWhile(isNameCharacter)
	return Word{s.since(start), text}
}

// keyword skips white space and a whole word, and reports whether that word was there.
func (s *scanner) keyword(word string) bool {
	s.skipSpace()
	after, found := strings.CutPrefix(s.rest(), word)
	if next, _ := utf8.DecodeRuneInString(after); !found || after != "" && isNameCharacter(next) {
		return false
	}
	s.at += len(word)
	return true
}

// isNameCharacter reports whether a character can be part of an identifier. Emoji can.
func isNameCharacter(r rune) bool {
	const zeroWidthJoiner = '\u200d'
	if r < utf8.RuneSelf {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return r == zeroWidthJoiner || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number, unicode.So, unicode.Sk)
}

// report records a problem of the file.
func (s *scanner) report(code flow.Code, at Point, format string, args ...any) {
	if len(s.file.Problems) <= maxProblems {
		s.file.Problems = append(s.file.Problems,
			flow.Diagnostic{Severity: flow.Error, Code: code, Pos: s.file.Pos(at), Message: fmt.Sprintf(format, args...)})
	}
}

// fail records a syntax error of the current line, unless it has one.
func (s *scanner) fail(at Point, format string, args ...any) {
	if !s.failed {
		s.report(flow.CodeSyntax, at, format, args...)
	}
	s.failed = true
}

// expected records that what comes next is not what must.
func (s *scanner) expected(what string) {
	const shown = 20 // characters
	s.skipSpace()
	if s.at == s.end {
		s.fail(s.point(), "expected %s, but the line ends here", what)
	} else {
		s.fail(s.point(), "expected %s, not %.*q", what, shown, s.rest())
	}
}
