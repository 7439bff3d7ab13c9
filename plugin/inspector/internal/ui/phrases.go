package ui

import "strconv"

// Phrases puts texts together. It makes a string only of one that it has not made lately, so a frame that says what
// the last one said allocates nothing.
type Phrases struct {
	known map[string]string
	bytes []byte
}

const mostPhrases = 4096

// Join returns some texts, one after the other.
func (p *Phrases) Join(parts ...string) string {
	p.bytes = p.bytes[:0]
	for _, part := range parts {
		p.bytes = append(p.bytes, part...)
	}
	return p.made()
}

// Whole spells a whole number.
func (p *Phrases) Whole(n int64) string {
	p.bytes = strconv.AppendInt(p.bytes[:0], n, 10)
	return p.made()
}

// Count is Whole for an int.
func (p *Phrases) Count(n int) string { return p.Whole(int64(n)) }

// Decimal spells a number as strconv.FormatFloat does.
func (p *Phrases) Decimal(f float64, format byte, precision int) string {
	p.bytes = strconv.AppendFloat(p.bytes[:0], f, format, precision, 64)
	return p.made()
}

func (p *Phrases) made() string {
	phrase, known := p.known[string(p.bytes)]
	if !known {
		if p.known == nil {
			p.known = map[string]string{}
		} else if len(p.known) == mostPhrases {
			clear(p.known)
		}
		phrase = string(p.bytes)
		p.known[phrase] = phrase
	}
	return phrase
}
