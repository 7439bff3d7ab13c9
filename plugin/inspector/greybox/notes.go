package greybox

import (
	"slices"

	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// note is a line that shows for a while at the right of the screen.
type note struct {
	kind, text string
	ink        ui.Ink
	count      int // how often it has come while it showed
	ticksLeft  int
}

const noteTicks, maxNotes = 240, 6

// Note shows a line for a few seconds, after a word that tells its kind, such as "action".
func (s *Scene) Note(kind, text string) { s.addNote(note{kind: kind, text: text, ink: ui.Blue}) }

// Warn is Note for something that has gone wrong.
func (s *Scene) Warn(kind, text string) { s.addNote(note{kind: kind, text: text, ink: ui.Red}) }

// Notes returns the lines that show, oldest first.
func (s *Scene) Notes() (lines []string) {
	for _, n := range s.notes {
		lines = append(lines, n.kind+": "+n.text)
	}
	return lines
}

func (s *Scene) addNote(n note) {
	at := slices.IndexFunc(s.notes, func(old note) bool { return old.kind == n.kind && old.text == n.text })
	if at < 0 {
		if len(s.notes) == maxNotes {
			s.notes = slices.Delete(s.notes, 0, 1)
		}
		at, s.notes = len(s.notes), append(s.notes, n)
	}
	s.notes[at].count++
	s.notes[at].ticksLeft = noteTicks
}

func (s *Scene) ageNotes() {
	for i := range s.notes {
		s.notes[i].ticksLeft--
	}
	s.notes = slices.DeleteFunc(s.notes, func(n note) bool { return n.ticksLeft <= 0 })
}

// drawNotes draws the alert, the help and the notes.
func (s *Scene) drawNotes(area ui.Rect) {
	const barHeight, inspectorBars = 24, 56
	c := &s.canvas
	whole := area
	if s.Inspected {
		area.Top(inspectorBars)
	}
	if s.Alert != "" {
		bar := area.Top(barHeight)
		c.Rect(bar, ui.Panel.Mix(ui.Red, 0.35))
		c.Centred(bar, s.Alert, ui.Bright)
	}
	if frame := s.stage.Frame(); s.Help != "" && !s.Inspected && frame.Line.ID == 0 && frame.Cutscene == "" && len(frame.Subtitles) == 0 {
		bar := area.Bottom(barHeight)
		c.Rect(bar, ui.Backdrop.Alpha(0.85))
		c.Centred(bar, s.Help, ui.Dim)
	}
	area.Top(max(whole.H*s.View.Theme.BarHeight-area.Y, 0)) // where the view offers to skip
	area = area.Inset(8, 8)
	area = area.Right(area.W * 0.6)
	for _, n := range s.notes {
		line, opacity := n.text, min(float64(n.ticksLeft)/30, 1)
		if n.count > 1 {
			line = c.Join(line, "  ×", c.Count(n.count))
		}
		row := area.Top(ui.Row+5).Inset(0, 1.5)
		row = row.Right(min(c.Font.Width(n.kind)+c.Font.Width(line)+25, row.W))
		c.Box(row, 4, ui.Backdrop.Alpha(0.85*opacity), n.ink.Alpha(0.6*opacity), 1)
		row = row.Inset(8, 0)
		c.Write(&row, n.kind, n.ink.Alpha(opacity))
		c.Label(row, line, ui.Bright.Alpha(opacity))
	}
}
