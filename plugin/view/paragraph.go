package view

import (
	"log/slog"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// A paragraph is a text that is wrapped and shaped. Shaping it whole, once, lets it appear letter by letter and change
// style in the middle of a word, while its letters still join as their script demands.
type paragraph struct {
	rows        []row
	widest      float64
	rowHeight   float64
	rightToLeft bool
}

func (p *paragraph) height() float64 { return p.rowHeight * float64(len(p.rows)) }

// A row is one line of a paragraph. Its glyphs count from its top left corner, and their indices into the whole text.
type row struct {
	glyphs []text.Glyph
	width  float64
}

type paragraphKey struct {
	text    string
	face    text.Face
	metrics text.Metrics // a game may resize its face in place
	width   float64
}

// paragraph lays a text out, and remembers it for the next frame.
func (b *brush) paragraph(s string, face text.Face, width float64) *paragraph {
	const kept = 256
	key := paragraphKey{s, face, face.Metrics(), width}
	if p := b.paragraphs[key]; p != nil {
		return p
	}
	p := &paragraph{rowHeight: lineHeight(face), rightToLeft: readsRightToLeft(s)}
	offset := 0
	for _, line := range Wrap(s, face, width) {
		offset += max(strings.Index(s[offset:], line), 0)
		r := shapeRow(line, face, p.rightToLeft)
		for i := range r.glyphs {
			g := &r.glyphs[i]
			b.reportIfMissing(g, line, face)
			g.StartIndexInBytes += offset
		}
		p.rows, p.widest = append(p.rows, r), max(p.widest, r.width)
		offset = min(offset+len(line), len(s))
	}
	if b.paragraphs == nil || len(b.paragraphs) >= kept {
		b.paragraphs = map[paragraphKey]*paragraph{}
	}
	b.paragraphs[key] = p
	return p
}

// shape returns the glyphs of one line, in a row as tall as lineHeight.
func shape(line string, face text.Face) []text.Glyph {
	glyphs := text.AppendGlyphs(nil, line, face, nil)
	m := face.Metrics()
	top := float64(int(lineHeight(face)-m.HAscent-m.HDescent+1) / 2)
	for i := range glyphs {
		glyphs[i].Y += top
		glyphs[i].OriginY += top
	}
	return glyphs
}

// reportIfMissing logs a character that a face has no glyph for, the first time that it is met.
func (b *brush) reportIfMissing(g *text.Glyph, line string, face text.Face) {
	const mostReported, unassigned = 50, "\U0010FFFE"
	char, _ := utf8.DecodeRuneInString(line[min(g.StartIndexInBytes, len(line)):])
	if g.GID != 0 || !unicode.IsGraphic(char) || unicode.IsSpace(char) || b.missing[char] || len(b.missing) >= mostReported {
		return
	}
	// Bitmap faces number no glyphs, so the character is compared with one that no font has.
	got, none := shape(string(char), face), shape(unassigned, face)
	if len(got) == 0 || len(none) == 0 || got[0].Image != none[0].Image {
		return
	}
	if b.missing == nil {
		b.missing = map[rune]bool{}
	}
	b.missing[char] = true
	slog.Warn("view: the font lacks a character; give Theme.Face one that has it, or a text.MultiFace", "character", string(char), "text", line)
}
