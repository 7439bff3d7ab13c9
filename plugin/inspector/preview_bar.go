package inspector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// previewBar draws the controls of the preview, in a bar above the timeline.
func (in *Inspector) previewBar(bar ui.Rect) {
	u, v, settings := &in.ui, &in.preview, in.previewSettings()
	u.Rect(bar, ui.Panel)
	bar = bar.Inset(4, 0)
	button := func(label, widest, help string, lit bool) bool {
		strip := bar.Left(u.ButtonWidth(widest))
		u.Tooltip(strip, help)
		return u.Button(strip, label, lit)
	}
	if button("|<", "|<", "Go to the start. (Home)", false) || u.Shortcut(ui.Plain, ebiten.KeyHome) {
		in.scrubTo(0)
	}
	if button("<", "<", "Go back one tick. (,)", false) || u.Shortcut(ui.Plain, ebiten.KeyComma) {
		in.stepPlayhead(-1)
	}
	label := "Play"
	if v.playing {
		label = "Stop"
	}
	if button(label, "Stop", "Preview the sequence from the playhead. The game is paused meanwhile, and keeps nothing of it. (Space)", v.playing) ||
		u.Shortcut(ui.Plain, ebiten.KeySpace) {
		in.togglePlaying()
	}
	if button(">", ">", "Go on one tick. (.)", false) || u.Shortcut(ui.Plain, ebiten.KeyPeriod) {
		in.stepPlayhead(1)
	}
	if button("Loop", "Loop", "Repeat the marked range, or else the whole sequence. (L)", settings.looping) || u.Shortcut(ui.Plain, ebiten.KeyL) {
		settings.looping = !settings.looping
	}
	u.Label(bar.Left(u.Font.Width("000.00s")+margin).Inset(margin/2, 0), u.Join(u.Decimal(in.playhead(), 'f', 2), "s"), ui.Amber)
	if button("Cast", "Cast", "Choose who plays each role in the preview.", len(settings.cast) > 0) {
		in.offerRoles()
	}
	if v.shown != nil {
		if choice := v.shown.Choice(); len(choice.Options) > 0 && button("Answer", "Answer", "Choose how the preview answers this choice.", true) {
			in.offerAnswers(choice)
		}
	}
	if v.wanted && u.ButtonRight(&bar, "Back to the game", true) {
		in.endPreview()
	}
	in.previewStatus(bar.Inset(margin, 0))
}

func (in *Inspector) previewStatus(area ui.Rect) {
	u, v := &in.ui, &in.preview
	text, ink := "", ui.Dim
	switch {
	case v.refusal != "":
		text, ink = v.refusal, ui.Red
	case v.shown == nil:
	case v.seeking:
		text = "Playing up to here…"
	case v.shown.Problem() != "":
		text, ink = v.shown.Problem(), ui.Amber
	}
	u.Label(area, text, ink)
	if text != "" {
		u.Tooltip(area, text)
	}
}

// togglePlaying plays or stops. From the end, or from outside a range that loops, it plays from the start.
func (in *Inspector) togglePlaying() {
	v := &in.preview
	if v.playing {
		v.playing = false
		if v.shown != nil && !v.seeking {
			in.stepPreview(0) // which leaves the ending, if that was playing
		}
		return
	}
	from, to, marked := in.loopRange()
	if marked && v.looping && (v.seconds < from || v.seconds >= to) {
		in.scrubTo(from)
	} else if v.shown != nil && v.shown.AtEnd() {
		in.scrubTo(0)
	}
	v.wanted, v.playing, v.tried = true, true, nil
}

// stepPlayhead goes one tick on or back. Within a hold the picture moves on, and the playhead stays.
func (in *Inspector) stepPlayhead(ticks int) {
	v := &in.preview
	v.playing = false
	beyondEnd := v.shown != nil && v.shown.AtEnd() && (ticks > 0 || duration(v.seconds) > v.shown.Time()+duration(0.001))
	if v.shown == nil || v.seeking || beyondEnd {
		in.scrubTo(v.seconds + float64(ticks)/float64(in.stage.TickRate()))
	} else {
		in.stepPreview(ticks)
	}
}

// offerRoles opens a menu of the roles, each with its actor.
func (in *Inspector) offerRoles() {
	script := in.engine.Program.Scripts.Find(in.preview.sequence)
	if script == nil {
		return
	}
	roles := []string{preview.Self}
	for _, input := range script.Inputs {
		if input.Type == flow.TypeEntity {
			roles = append(roles, input.Name)
		}
	}
	var choices []ui.Choice
	for _, role := range roles {
		actor := cmp.Or(in.label(in.actorOf(role)), "as written")
		choices = append(choices, ui.Choice{Label: role, Shortcut: actor, Do: func() { in.offerActors(role) }})
	}
	in.ui.OpenMenu(choices...)
}

func (in *Inspector) offerActors(role string) {
	cast := func(actor flow.EntityID) func() {
		return func() {
			if in.previewSettings().cast[role] = actor; actor == 0 {
				delete(in.preview.cast, role)
			}
			in.renewPreview()
			in.scrubTo(in.playhead())
		}
	}
	var choices []ui.Choice
	for entity := range in.engine.Entities.All() {
		if in.engine.Alive(entity.ID) {
			choices = append(choices, ui.Choice{Label: in.label(entity.ID), Detail: in.parts.Host.Prefab(entity.ID), Do: cast(entity.ID)})
		}
	}
	slices.SortStableFunc(choices, func(a, b ui.Choice) int { return strings.Compare(a.Label, b.Label) })
	asWritten := ui.Choice{Label: "As written", Detail: "A role that the sequence leaves open goes to the followed entity, or else the player.", Do: cast(0)}
	in.ui.OpenPalette("Who plays "+role+"?", slices.Insert(choices, 0, asWritten))
}

func (in *Inspector) offerAnswers(asked preview.Choice) {
	var choices []ui.Choice
	for i, option := range asked.Options {
		choice := ui.Choice{Label: option, Do: func() {
			in.previewSettings().answers[asked.Number] = i
			in.renewPreview()
		}}
		if i == asked.Picked {
			choice.Shortcut = "chosen"
		}
		choices = append(choices, choice)
	}
	in.ui.OpenMenu(choices...)
}
