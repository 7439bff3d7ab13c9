// Package po reads and writes gettext's PO files, as the GNU gettext manual describes them.
//
// The reader tells on which line each entry stands and what is wrong with a broken one, and goes on after it, since
// the checker reports both and a game must keep the translations that are right.
package po

import (
	"bufio"
	"io"
	"strings"
)

// Entry is one message.
type Entry struct {
	Context    string   // msgctxt
	Source     string   // msgid; empty for the header
	Translated string   // msgstr, or the first of several
	Fuzzy      bool     // a tool or a translator has marked the translation as unchecked
	Plural     bool     // it has a msgid_plural
	Comments   []string // for the translator; written, but not read
	References []string // such as "shop.yaml:12"; written, but not read
	Line       int      // of its msgstr; read, but not written
}

// File is what a PO file holds. It leaves out obsolete entries, which start with #~.
type File struct {
	Language string // from the header
	Entries  []Entry
	Problems []Problem
}

// Problem is a place that could not be read.
type Problem struct {
	Line    int
	Message string
}

// templateHeader has the fields that gettext's tools expect to fill in.
const templateHeader = `Project-Id-Version: PACKAGE VERSION
Report-Msgid-Bugs-To: 
PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE
Last-Translator: FULL NAME <EMAIL@ADDRESS>
Language-Team: LANGUAGE <LL@li.org>
Language: 
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
`

// WriteTemplate writes a POT file. It has no date, so the same entries always give the same bytes.
func WriteTemplate(out io.Writer, entries []Entry) error {
	w := bufio.NewWriter(out)
	writeEntry(w, Entry{Translated: templateHeader, Fuzzy: true})
	for _, entry := range entries {
		_ = w.WriteByte('\n') // Flush returns any error
		writeEntry(w, entry)
	}
	return w.Flush()
}

func writeEntry(w *bufio.Writer, entry Entry) {
	var lines []string
	for _, comment := range entry.Comments {
		for _, line := range strings.FieldsFunc(comment, isLineBreak) {
			lines = append(lines, "#. "+line)
		}
	}
	for _, reference := range entry.References {
		reference = strings.Join(strings.FieldsFunc(reference, isLineBreak), " ")
		if name, line, _ := strings.Cut(reference, ":"); strings.Contains(name, " ") {
			// Spaces separate references, so gettext puts such a name between these two marks.
			reference = "\u2068" + name + "\u2069:" + line
		}
		lines = append(lines, "#: "+reference)
	}
	if entry.Fuzzy {
		lines = append(lines, "#, fuzzy")
	}
	if entry.Context != "" {
		lines = append(lines, "msgctxt "+Quote(entry.Context))
	}
	lines = append(lines, "msgid "+Quote(entry.Source), "msgstr "+Quote(entry.Translated), "")
	_, _ = w.WriteString(strings.Join(lines, "\n")) // Flush returns any error
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\r", `\r`, "\n", `\n`).Replace

// Quote returns a text as PO strings, one for each of its lines.
func Quote(text string) string {
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		return `"` + escape(text) + `"`
	}
	quoted := []string{`""`}
	for line := range strings.Lines(text) {
		quoted = append(quoted, `"`+escape(line)+`"`)
	}
	return strings.Join(quoted, "\n")
}
