package level

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// lineIndex turns the offsets of a document into lines and columns.
type lineIndex struct {
	latest mark   // most offsets come a little after the one before
	marks  []mark // one for each markGap bytes, since a minified map is one long line
}

// mark is an offset with its line and column, counted from 0.
type mark struct{ offset, line, column int }

const markGap = 1024

func (m mark) movedTo(offset int, source string) mark {
	text := source[m.offset:offset]
	for at := strings.IndexByte(text, '\n'); at >= 0; at = strings.IndexByte(text, '\n') {
		m.line, m.column, text = m.line+1, 0, text[at+1:]
	}
	for i := range len(text) {
		if text[i]&0xC0 != 0x80 {
			m.column++
		}
	}
	m.offset = offset
	return m
}

func (d *document) posAt(offset int) flow.Pos {
	offset = min(offset, len(d.source))
	if offset < d.latest.offset || offset > d.latest.offset+markGap {
		if d.marks == nil {
			d.marks = []mark{{}}
		}
		for n := len(d.marks); n <= offset/markGap; n++ {
			d.marks = append(d.marks, d.marks[n-1].movedTo(n*markGap, d.source))
		}
		d.latest = d.marks[offset/markGap]
	}
	d.latest = d.latest.movedTo(offset, d.source)
	return flow.Pos{File: d.file, Line: d.latest.line + 1, Column: d.latest.column + 1}
}
