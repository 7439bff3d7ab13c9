package view

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Objective is what the player is to do next.
type Objective struct {
	flow.QuestInfo // the newest of the active quests

	// Area is where a click or a tap opens the journal. The piece that draws the objective fills it in.
	Area image.Rectangle
}

// JournalPage is the open journal.
type JournalPage struct {
	Quests []flow.QuestInfo // the active ones and then those that have ended, each the newest first
	Page   int              // from 0

	// More tells that another page follows, to which the Journal binding then turns. The piece that draws the journal
	// sets it.
	More bool
}

// questLog is what the view keeps of the quests.
type questLog struct {
	started   []flow.QuestInfo // in the order in which they were
	objective Objective
	journal   JournalPage
	bound     bool // whether the Journal binding has been seen to
}

// playing reports whether the player is in control, so that quests may be shown.
func (v *View) playing() bool { return !v.stage.InputLocked() }

func (v *View) updateJournal() {
	q := &v.quests
	if !q.bound && v.Pieces.Journal != nil {
		q.started = v.stage.AppendQuests(q.started[:0])
		if len(q.started) > 0 {
			v.bindJournal()
		}
	}
	turned := q.bound && (v.Pressed(Journal) || v.pointers.tappedOn(q.objective.Area) || v.JournalOpen && v.pointers.tapped)
	switch {
	case !v.playing():
		v.JournalOpen = false
	case !turned || v.Pieces.Journal == nil:
	case v.JournalOpen && q.journal.More:
		q.journal.Page++
	default:
		v.JournalOpen = !v.JournalOpen
	}
	if !v.JournalOpen {
		q.journal.Page, q.journal.More = 0, false
	}
}

// bindJournal adds the Journal binding, with those of its key and its button that the game has no other use for.
func (v *View) bindJournal() {
	v.quests.bound = true
	if v.button(Journal) != nil {
		return
	}
	journal := Binding{Name: Journal, Keys: []ebiten.Key{ebiten.KeyJ}, Pad: []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonCenterLeft}}
	for _, other := range v.buttons {
		if overlap(other.Keys, journal.Keys) {
			journal.Keys = nil
		}
		if overlap(other.Pad, journal.Pad) {
			journal.Pad = nil
		}
	}
	v.Bind(journal)
}

func (v *View) drawQuests(screen *ebiten.Image) {
	q := &v.quests
	q.objective = Objective{}
	if !v.playing() || v.Pieces.Objective == nil && !v.JournalOpen {
		return
	}
	q.started = v.stage.AppendQuests(q.started[:0])
	listed := q.journal.Quests[:0]
	for _, active := range [...]bool{true, false} {
		for _, quest := range slices.Backward(q.started) {
			if (quest.Status == flow.QuestActive) == active {
				listed = append(listed, quest)
			}
		}
	}
	q.journal.Quests = listed
	switch {
	case len(listed) == 0:
	case v.JournalOpen && v.Pieces.Journal != nil:
		v.Pieces.Journal(screen, &q.journal)
	case listed[0].Status == flow.QuestActive && v.Pieces.Objective != nil:
		q.objective.QuestInfo = listed[0]
		v.Pieces.Objective(screen, &q.objective)
	}
}

// paintObjective draws a quest's title and its objective in the top left corner.
func (v *View) paintObjective(screen *ebiten.Image, o *Objective) {
	em := lineHeight(v.face())
	width := min(v.size.X/2, 16*em)
	title, words := v.brush.paragraph(o.Title, v.nameFace(), width), v.brush.paragraph(o.Objective, v.face(), width)
	column := box{em * 0.8, em * 0.6, max(title.widest, words.widest), title.height() + words.height()}
	area := box{column.x - em*0.4, column.y - em*0.2, column.w + em*0.8, column.h + em*0.4}
	v.brush.panel(screen, area, em/4, v.Theme.Panel, 0.9)
	v.write(screen, title, column, pen{ink: v.Theme.Accent, opacity: 1})
	v.write(screen, words, column.below(title.height()), pen{ink: v.Theme.Text, opacity: 1})
	o.Area = area.rectangle()
}

// paintJournal draws one page of the quests in the middle of the screen. A journal of one page is only as tall as that.
func (v *View) paintJournal(screen *ebiten.Image, j *JournalPage) {
	em := lineHeight(v.face())
	area := box{y: em, w: min(v.size.X-2*em, 26*em), h: v.size.Y - 2*em}
	area.x = (v.size.X - area.w) / 2
	if lastPage, used := v.layOutJournal(nil, j, area.inset(em*0.8)); lastPage == 0 {
		area.h = min(area.h, used+em*2.2)
		area.y = (v.size.Y - area.h) / 2
	}
	v.frame(screen, area, 1)
	column := area.inset(em * 0.8)
	lastPage, _ := v.layOutJournal(screen, j, column)
	j.Page, j.More = min(j.Page, lastPage), lastPage > j.Page
	if j.More {
		v.write(screen, v.brush.paragraph(">", v.face(), column.w), column.below(column.h-em/2), pen{align: alignRight, ink: v.Theme.Accent, opacity: 1})
	}
}

// layOutJournal returns the number of the last page and the height of its text. Unless the screen is nil, it writes the
// page that is open. An ended quest has only its last line.
func (v *View) layOutJournal(screen *ebiten.Image, j *JournalPage, column box) (page int, used float64) {
	em := lineHeight(v.face())
	add := func(p *paragraph, gap float64, with pen) {
		if used > 0 && used+gap+p.height() > column.h-em/2 {
			page, used = page+1, 0
		} else if used > 0 {
			used += gap
		}
		if page == j.Page && screen != nil {
			v.write(screen, p, column.below(used), with)
		}
		used += p.height()
	}
	for _, quest := range j.Quests {
		active, lines := quest.Status == flow.QuestActive, quest.Journal
		title := v.brush.paragraph(quest.Title, v.nameFace(), column.w*0.7)
		add(title, em/2, pen{ink: v.Theme.Accent, opacity: opacityFor(active)})
		if !active {
			lines = lines[max(len(lines)-1, 0):]
			if page == j.Page && screen != nil {
				status := v.brush.paragraph(v.statusText(quest.Status), v.face(), column.w*0.3)
				v.write(screen, status, column.below(used-title.height()), pen{align: startSide(!title.rightToLeft), ink: v.Theme.Text, opacity: opacityFor(false)})
			}
		}
		for i, line := range lines {
			add(v.brush.paragraph(line, v.face(), column.w), 0, pen{ink: v.Theme.Text, opacity: opacityFor(active && i == len(lines)-1)})
		}
	}
	return page, used
}

// opacityFor fades what is over.
func opacityFor(current bool) float64 {
	if current {
		return 1
	}
	return 0.55
}

func (v *View) statusText(status flow.QuestStatus) string {
	if status == flow.QuestDone {
		return v.stage.Translated(v.Theme.DoneText)
	}
	return v.stage.Translated(v.Theme.FailedText)
}
