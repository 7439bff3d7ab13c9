package ui

import (
	"cmp"
	"slices"
	"strings"
)

type palette struct {
	rows
	title   string
	query   string
	choices []Choice
	matches []*Choice
}

// OpenPalette opens a list of choices that the user narrows by typing, and picks from by the arrows and Enter or by
// a click. The title says what is being chosen, such as "Add a step".
func (u *UI) OpenPalette(title string, choices []Choice) {
	p := &palette{title: title, choices: slices.Clone(choices)}
	p.search("")
	u.open(p)
}

// How well a choice matches a query, best first.
const (
	matchesWhole = iota
	matchesStart
	matchesLabel
	matchesDetail
	matchesNot
)

func (c *Choice) match(query string) int {
	label := strings.ToLower(c.Label)
	hasWords := func(text string) bool {
		return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
	}
	switch {
	case label == query:
		return matchesWhole
	case strings.HasPrefix(label, query):
		return matchesStart
	case hasWords(label):
		return matchesLabel
	case hasWords(label + " " + strings.ToLower(c.Detail)):
		return matchesDetail
	}
	return matchesNot
}

func (p *palette) search(query string) {
	p.query, p.rows = query, rows{}
	query = strings.ToLower(strings.TrimSpace(query))
	var ranked [matchesNot + 1][]*Choice
	for i := range p.choices {
		rank := p.choices[i].match(query)
		ranked[rank] = append(ranked[rank], &p.choices[i])
	}
	p.matches = slices.Concat(ranked[:matchesNot]...)
}

func (p *palette) show(u *UI) Rect {
	const height, mostRows, header = Row + 4, 12, Row + 30
	area := u.dialog(560, header+float64(max(min(len(p.choices), mostRows), 2))*height+12)
	body := area.Inset(1, 6)
	u.Label(body.Top(Row).Inset(9, 0), p.title, Dim)
	edit := u.TextField(body.Top(30).Inset(6, 0), "palette", p.query, "Type to search", FieldOptions{pinned: true})
	if edit.Text != p.query {
		p.search(edit.Text)
	}
	if len(p.matches) == 0 {
		u.Centred(body, "Nothing matches", Faint)
		return area
	}
	p.step(u.arrowStep(), len(p.matches))
	clicked := p.rows.show(u, body, len(p.matches), height, func(i int, r Rect) {
		choice, detailInk := p.matches[i], Dim
		if choice.Disabled != "" {
			detailInk = Amber.Mix(Panel, 0.3)
		}
		u.WriteRight(&r, choice.Shortcut, Faint)
		u.Label(r.Left(max(u.Font.Width(choice.Label)+12, 130)), choice.Label, choice.ink())
		detail := cmp.Or(choice.Disabled, choice.Detail)
		u.Label(r, detail, detailInk)
		if u.Font.Width(detail) > r.W {
			u.Tooltip(r, detail)
		}
	})
	if choice := p.matches[p.current]; (clicked || edit.Entered) && choice.Disabled == "" {
		u.finish(choice.Do)
	}
	return area
}
