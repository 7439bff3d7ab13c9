package po

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads a PO file in UTF-8, or in UTF-16 with a byte order mark. It leaves out the entries that have a problem.
func Read(data []byte) File {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return File{Problems: []Problem{{1, err.Error()}}}
	}
	var r reader
	for line := range strings.Lines(string(decoded)) {
		r.line++
		r.readLine(strings.TrimSpace(line))
	}
	r.endEntry()
	return r.file
}

// The parts of an entry, in the order in which they must come.
const (
	inComments = iota
	inContext
	inSource
	inPlural
	inTranslation
)

type reader struct {
	file File
	line int

	entry  Entry
	part   int
	broken bool            // whether the entry has had a problem
	field  *string         // where the strings being read belong; nil if they are not kept
	text   strings.Builder // those strings so far
}

func (r *reader) problem(format string, args ...any) {
	if !r.broken {
		r.file.Problems = append(r.file.Problems, Problem{r.line, fmt.Sprintf(format, args...)})
	}
	r.broken = true
}

func (r *reader) readLine(line string) {
	switch {
	case line == "":
		if r.broken {
			r.endEntry()
		}
	case !utf8.ValidString(line) && line[0] != '#':
		r.problem("this is not UTF-8; convert the file with msgconv --to-code=UTF-8")
	case strings.HasPrefix(line, "#~"):
		r.endEntry()
	case line[0] == '#':
		if r.part == inTranslation {
			r.endEntry()
		}
		r.entry.Fuzzy = r.entry.Fuzzy || strings.HasPrefix(line, "#,") && strings.Contains(line, "fuzzy")
	case line[0] == '"' && r.part != inComments:
		r.readStrings(line)
	default:
		keyword := line[:strings.IndexAny(line+" ", " \t\"")]
		r.readKeyword(keyword)
		r.readStrings(strings.TrimSpace(line[len(keyword):]))
	}
}

func (r *reader) readKeyword(keyword string) {
	r.endField()
	startsEntry := keyword == "msgctxt" && r.part >= inContext || keyword == "msgid" && r.part >= inSource
	if startsEntry {
		r.endEntry()
	}
	switch {
	case keyword == "msgctxt":
		r.part, r.field = inContext, &r.entry.Context
	case keyword == "msgid":
		r.part, r.field, r.entry.Line = inSource, &r.entry.Source, r.line
	case keyword == "msgid_plural" && r.part == inSource:
		r.part, r.entry.Plural = inPlural, true
	case keyword == "msgstr" && r.part == inSource, keyword == "msgstr[0]" && r.part == inPlural:
		r.part, r.field, r.entry.Line = inTranslation, &r.entry.Translated, r.line
	case strings.HasPrefix(keyword, "msgstr[") && r.part == inTranslation && r.entry.Plural:
	default:
		r.problem("%.40q cannot stand here; an entry is msgid and then msgstr, each with a text in quotes", keyword)
	}
}

// readStrings reads the quoted strings of one line. Their escapes are those of C.
func (r *reader) readStrings(rest string) {
	for first := true; first || rest != "" && rest[0] != '#'; first = false {
		if !strings.HasPrefix(rest, `"`) {
			r.problem(`a text must stand between straight quotes, and a quote within it is written \"`)
			return
		}
		for rest = rest[1:]; !strings.HasPrefix(rest, `"`); {
			if rest == "" {
				r.problem("the closing quote is missing")
				return
			}
			char, multibyte, tail, err := strconv.UnquoteChar(rest, '"')
			switch {
			case err != nil:
				r.problem(`%.2s is no escape; a backslash is written \\`, rest)
				return
			case multibyte:
				r.text.WriteRune(char)
			default:
				r.text.WriteByte(byte(char))
			}
			rest = tail
		}
		rest = strings.TrimSpace(rest[1:])
	}
}

func (r *reader) endField() {
	if r.field != nil {
		*r.field = r.text.String()
	}
	r.field = nil
	r.text.Reset()
}

func (r *reader) endEntry() {
	r.endField()
	switch {
	case r.broken || r.part == inComments:
	case r.part != inTranslation:
		r.file.Problems = append(r.file.Problems, Problem{max(r.entry.Line, 1), "this entry has no msgstr"})
	case r.entry.Source == "" && r.entry.Context == "":
		_, language, _ := strings.Cut("\n"+r.entry.Translated, "\nLanguage:")
		language, _, _ = strings.Cut(language, "\n")
		r.file.Language = strings.TrimSpace(language)
	default:
		r.file.Entries = append(r.file.Entries, r.entry)
	}
	r.entry, r.part, r.broken = Entry{}, inComments, false
}
