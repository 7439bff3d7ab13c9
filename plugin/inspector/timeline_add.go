package inspector

import (
	"errors"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/verbs"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// offerTracks opens the palette of the kinds of track, and of all that can be animated. The track that is chosen starts
// with a key at the playhead.
func (t *timeline) offerTracks(part *timelinePart) {
	var choices []ui.Choice
	seconds := max(part.inner(t.now), 0)
	offer := func(id editor.TrackID, detail string) {
		choice := ui.Choice{Label: id.String(), Detail: detail, Do: func() { t.addKey(part, &editor.Track{TrackID: id}, seconds) }}
		if id.HasCurve() && part.Track(id).Keys != nil {
			choice.Disabled = "the sequence has this track"
		}
		choices = append(choices, choice)
	}
	for _, kind := range verbs.Tracks() {
		if !kind.NamedByGame && kind.Name != "property" {
			offer(editor.TrackID{Kind: kind.Name}, kind.Doc)
		}
	}
	for _, kind := range t.draft.Sequencer.TrackKinds.Names {
		offer(editor.TrackID{Kind: kind}, "A kind of track of the game's.")
	}
	property := func(name, detail string) { offer(editor.TrackID{Kind: "property", Property: name}, detail) }
	for _, actor := range t.actorNames(part) {
		property(actor+".position", "Move it.")
		property(actor+".rotation", "Turn it.")
		// There is no telling what a role has that nobody plays at present, nor who has a property that is only declared.
		isUncast := t.in.actorOf(actor) == 0 && part.Script.Input(actor) != nil
		for _, name := range slices.Concat(t.draft.Sequencer.Properties.Names, t.draft.Program.EntityVars.Names) {
			if games := t.draft.Sequencer.Properties.Find(name); isUncast || games != nil && games.Get == nil || t.valueOf(actor+"."+name).IsSet() {
				property(actor+"."+name, "Animate this property of it.")
			}
		}
	}
	for _, variable := range slices.Concat(part.Script.Locals.List, t.draft.Program.Globals.List) {
		if variable.Place == nil && part.Script.Input(variable.Name) == nil && !variable.Type.IsList() {
			property(variable.Name, "Animate this variable.")
		}
	}
	t.in.ui.OpenPalette("Add a track", choices)
}

// actorNames returns a part's roles, and then the entities that have names.
func (t *timeline) actorNames(part *timelinePart) (names []string) {
	for _, role := range part.Spec.Roles {
		names = append(names, role.Name)
	}
	for _, name := range t.draft.Program.Names.Names {
		if part.Script.Input(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// valueOf returns what a property is in the game, or the unset value.
func (t *timeline) valueOf(property string) (value flow.Value) {
	shown := t.in.shownParts()
	e, dot := shown.Engine, strings.LastIndexByte(property, '.')
	if dot < 0 {
		if global := e.Program.Globals.Find(property); global != nil {
			value = e.Globals[global.Slot]
		}
		return value
	}
	entity, name := e.Entity(t.in.actorOf(property[:dot])), property[dot+1:]
	variable, games := e.Program.EntityVars.Find(name), shown.Game.Sequencer.Properties.Find(name)
	switch {
	case entity == nil:
	case name == "position":
		value = flow.Vector(e.World.Pose(entity.ID).At)
	case name == "rotation":
		value = flow.Float(e.World.Pose(entity.ID).Rotation)
	case games != nil && games.Get != nil:
		value = games.Get(entity.ID)
	case variable != nil:
		value = e.EntityVar(entity, variable)
	}
	return value
}

// addKey adds a key to a track, which may be a new one. It first asks for what a key of that kind cannot do without.
func (t *timeline) addKey(part *timelinePart, track *editor.Track, seconds float64) {
	add := func(fields ...editor.KeyField) { t.writeKey(part, track, seconds, fields) }
	if key := part.KeyAt(track, seconds); key != nil && track.HasCurve() {
		t.selectWhere(part, func(other *timelineKey) bool { return other.Key == key })
		return
	}
	switch track.Kind {
	case "property":
		add(part.PropertyKey(track, seconds, t.valueOf(track.Property))...)
	case "camera":
		add(part.CameraKey(track, seconds)...)
	case "fade":
		add(part.FadeKey(track, seconds)...)
	case "subtitles":
		t.in.askForText(ui.Prompt{Title: "The line, after its speaker if it has one", Placeholder: "Elder: Take this."}, func(line string) {
			add(editor.SubtitleKey(line)...)
		})
	case "audio":
		t.in.askForName("sound", t.soundNames(), func(clip string) { add(editor.KeyField{Name: "clip", Value: edit.String(clip)}) })
	case "animation":
		t.in.offerNames("Whom to animate", t.actorNames(part), func(actor string) {
			t.in.askForName("animation clip", editor.AnimationClips(t.draft.Project), func(clip string) {
				add(editor.KeyField{Name: "role", Value: edit.Expr(actor)}, editor.KeyField{Name: "clip", Value: edit.String(clip)})
			})
		})
	case "sequences":
		t.in.offerNames("The sequence to play", part.Playable(), func(name string) { add(part.SubSequenceKey(name)...) },
			ui.Choice{Label: "A new sequence", Disabled: "create it with New, under Scripts"})
	case "events":
		var choices []ui.Choice
		for _, step := range editor.NewSteps(t.in.gameActions()) {
			choices = append(choices, ui.Choice{Label: step.Name, Detail: step.Doc, Do: func() { add(editor.EventKey(step)...) }})
		}
		t.in.ui.OpenPalette("The step to run at "+part.Spell(seconds), choices)
	default:
		add(part.CustomKey(track)...)
	}
}

// writeKey adds a key, and shows it in the form. For an event key, that is its step.
func (t *timeline) writeKey(part *timelinePart, track *editor.Track, seconds float64, fields []editor.KeyField) {
	var at edit.Path
	if !t.change("Add a key", part, func(d *edit.Document) (err error) {
		at, err = part.AddKey(d, track, seconds, fields...)
		return err
	}) {
		return
	}
	if track.Kind == "events" {
		at = at.Key("do")
	}
	t.chooseWritten(part, at)
}

func (in *Inspector) offerNames(title string, names []string, chosen func(name string), more ...ui.Choice) {
	var choices []ui.Choice
	for _, name := range names {
		choices = append(choices, ui.Choice{Label: name, Do: func() { chosen(name) }})
	}
	in.ui.OpenPalette(title, append(choices, more...))
}

// askForName offers the names that are known of some kind of thing, and lets the user type another.
func (in *Inspector) askForName(kind string, known []string, chosen func(name string)) {
	ask := func() { in.askForText(ui.Prompt{Title: "The name of the " + kind}, chosen) }
	if len(known) == 0 {
		ask()
	} else {
		in.offerNames("Choose the "+kind, known, chosen, ui.Choice{Label: "Another…", Detail: "Type its name.", Do: ask})
	}
}

func (in *Inspector) askForText(prompt ui.Prompt, typed func(text string)) {
	prompt.Action, prompt.Do = "Add", func(text string) { typed(strings.TrimSpace(text)) }
	prompt.Check = func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errors.New("type something")
		}
		return nil
	}
	in.ui.OpenPrompt(prompt)
}
