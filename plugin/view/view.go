package view

import (
	"image/color"
	"io/fs"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Options set a view up. The zero Options work.
type Options struct {
	// Sounds holds the clips that scripts name: gong is gong.wav, gong.ogg or gong.mp3. Without it the view is silent.
	Sounds fs.FS
	// Speaker takes the sound. By default it goes to the game's audio.Context or, if there is none by the first
	// sound, straight to the device; a game that has sounds of its own must have made its context by then.
	Speaker Speaker
	// Input fills in what the player holds, once in each Update. The default is Input.Read.
	Input func(*Input)
	// TouchStick lets a finger that is dragged anywhere steer Move.
	TouchStick bool
}

// View shows a stage to the player, and hands the player's input to it. It is not safe across goroutines.
type View struct {
	Theme  Theme
	Pieces Pieces
	Volume float64 // of all sound; 1 at first
	// Player is the entity that interacts, as the game's own handle. If it is nil or zero, the oldest entity tagged
	// Player does.
	Player any
	// JournalOpen tells whether the journal of quests is shown. The Journal binding turns it on and off.
	JournalOpen bool

	stage *stage.Base

	read       func(*Input)
	input      Input
	keysBefore []ebiten.Key
	captured   captured
	buttons    []button
	pointers   pointers
	keyLabels  map[ebiten.Key]string
	device     Device
	touchStick bool

	origin, size flow.Vec // of the screen
	centre       flow.Vec
	zoom         float64

	dialogue    Dialogue
	reading     reading
	captions    captions
	quests      questLog
	skipper     skipper
	players     []flow.EntityID
	prompted    any // the entity of the last prompt
	prompt      Prompt
	soundPlayer soundPlayer
	speech      speech

	brush       brush
	ownFace     *text.GoTextFace
	fadeInk     color.NRGBA
	promptBadge box // where the ready-made prompt was drawn
	pageLabel   pageLabel
	numbers     []string // spelled out
}

// Pieces draw the parts of a view, from the back to the front. Each is called only when it has something to show.
// Replace one, wrap it, or set it to nil to leave it out. Without a Dialogue the view also answers no lines,
// which leaves them to a game's own dialogue system.
type Pieces struct {
	Prompt    func(screen *ebiten.Image, prompt *Prompt)
	Barks     func(screen *ebiten.Image, barks []Bark)
	Stick     func(screen *ebiten.Image, stick Stick)
	Objective func(screen *ebiten.Image, objective *Objective)
	Journal   func(screen *ebiten.Image, journal *JournalPage)
	Fade      func(screen *ebiten.Image, fade cinematics.Fade)
	Letterbox func(screen *ebiten.Image, amount float64)
	Subtitles func(screen *ebiten.Image, subtitles []cinematics.Subtitle)
	Dialogue  func(screen *ebiten.Image, dialogue *Dialogue)
	Skip      func(screen *ebiten.Image, hint SkipHint)
}

// New returns a view of a stage. It needs no window until it draws, and opens no sound device until it plays.
func New(of stage.Any, options Options) *View {
	v := &View{
		Theme: defaultTheme(), Volume: 1, stage: stage.BaseOf(of), read: options.Input, touchStick: options.TouchStick,
		size:        flow.Vec{X: 640, Y: 480}, // Ebitengine's first window, until there is a screen to measure
		soundPlayer: soundPlayer{files: options.Sounds, speaker: options.Speaker, clips: map[string]clipFile{}},
		keyLabels:   map[ebiten.Key]string{},
		device:      likelyDevice(),
	}
	v.Pieces = Pieces{
		Prompt: v.paintPrompt, Barks: v.paintBarks, Stick: v.paintStick, Objective: v.paintObjective, Journal: v.paintJournal,
		Fade: v.paintFade, Letterbox: v.paintLetterbox, Subtitles: v.paintSubtitles, Dialogue: v.paintDialogue, Skip: v.paintSkip,
	}
	if v.read == nil {
		v.read = (*Input).Read
	}
	if v.soundPlayer.speaker == nil {
		v.soundPlayer.speaker = &soundDevice{}
	}
	stageparts.Of(of).Sounds = &v.soundPlayer
	for _, b := range defaultBindings() {
		v.Bind(b)
	}
	return v
}

// Update reads the player's input and acts on it, and keeps the sound in step. Call it once a tick, before the
// game moves its player and updates the stage, and also while the game is paused. It ignores the keys and clicks
// that the stage's inspector is using.
func (v *View) Update() {
	v.keysBefore = append(v.keysBefore[:0], v.input.Keys...)
	v.input.clear()
	v.read(&v.input)
	v.dropCaptured()
	v.noteDevice()
	if slices.ContainsFunc(v.input.Keys, v.justPressed) {
		clear(v.keyLabels)
	}
	v.pointers.update(&v.input, v.origin, v.tapSlack())
	v.updateButtons()
	v.updatePrompt()
	v.updateJournal()
	v.updateSounds()
	v.updateSkip(v.stage.Frame())
	v.updateDialogue(v.stage.Frame())
	centre, _ := v.Camera()
	v.stage.SetViewpoint(centre)
}

// Draw draws the pieces over the game's picture. Call it after the game has drawn its world.
func (v *View) Draw(screen *ebiten.Image) {
	v.fit(screen)
	v.follow(v.stage.Frame().Line)
	v.drawPrompt(screen)
	v.sortCaptions()
	p := &v.Pieces
	if p.Barks != nil && len(v.captions.barks) > 0 {
		p.Barks(screen, v.captions.barks)
	}
	v.drawStick(screen)
	v.drawQuests(screen)
	frame := v.stage.Frame()
	if p.Fade != nil && frame.Fade.Amount > 0 {
		p.Fade(screen, frame.Fade)
	}
	if p.Letterbox != nil && frame.Letterbox > 0 {
		p.Letterbox(screen, frame.Letterbox)
	}
	if p.Subtitles != nil && len(v.captions.subtitles) > 0 {
		p.Subtitles(screen, v.captions.subtitles)
	}
	if p.Dialogue != nil && v.dialogue.ID != 0 {
		p.Dialogue(screen, &v.dialogue)
	}
	if p.Skip != nil && frame.CanSkip && !frame.Paused {
		p.Skip(screen, v.skipHint())
	}
}

func (v *View) tick() time.Duration { return time.Second / time.Duration(v.stage.TickRate()) }
