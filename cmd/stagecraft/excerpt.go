package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// reach is how many characters of a long line are shown on each side of the caret.
const reach = 80

// excerpts shows places in files. It keeps the last file and line, since diagnostics come in order.
type excerpts struct {
	pos  flow.Pos
	file *source.File
	line []rune
}

// at returns the line at pos with a caret below its column, or "" if there is none to show.
func (e *excerpts) at(pos flow.Pos) string {
	if pos.Line == 0 {
		return ""
	}
	if e.file == nil || pos.File != e.pos.File {
		e.pos, e.file = flow.Pos{File: pos.File}, script.OpenText(level.Disk{}, pos.File)
	}
	if e.file.Text == "" || pos.Line > e.file.LineCount() {
		return ""
	}
	if pos.Line != e.pos.Line {
		e.pos, e.line = pos, []rune(e.file.Slice(e.file.Line(pos.Line)))
	}
	column := min(max(pos.Column-1, 0), len(e.line))
	from, to := max(column-reach, 0), min(column+reach, len(e.line))
	var shown, indent strings.Builder
	for i := from; i < to; i++ {
		c := e.line[i]
		if c != '\t' && !unicode.IsGraphic(c) {
			c = unicode.ReplacementChar // a file's escape codes must not reach the terminal
		}
		shown.WriteRune(c)
		if i < column {
			indent.WriteString(blank(c))
		}
	}
	number := strconv.Itoa(pos.Line)
	return fmt.Sprintf("  %s | %s\n  %*s | %s^\n", number, &shown, len(number), "", &indent)
}

// blank returns white space as wide as c is in a terminal.
func blank(c rune) string {
	switch kind := width.LookupRune(c).Kind(); {
	case c == '\t':
		return "\t"
	case unicode.Is(unicode.Mn, c):
		return ""
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return "  "
	}
	return " "
}
