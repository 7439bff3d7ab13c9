package stage

import (
	"bytes"
	"io"
	"math"
	"os"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/wholefile"
)

// What can be wrong with a save or a recording. Test for them with errors.Is.
var (
	ErrForeign = save.ErrForeign // it is another kind of file, or another game's
	ErrDamaged = save.ErrDamaged // it is cut short, or its bytes have changed
	ErrNewer   = save.ErrNewer   // a later version of this module wrote it
)

// SaveOption adds something to a save.
type SaveOption func(*saveSettings)

type saveSettings struct{ label string }

// Label gives a save a text for the game's menu, such as the name of the chapter. ReadSlot returns it.
func Label(text string) SaveOption { return func(settings *saveSettings) { settings.label = text } }

// Save writes the whole state: that of the scripts, the stage's entities, and what the game gave to Keep.
// See BetweenTicks for when it happens.
func (s *Base) Save(w io.Writer, options ...SaveOption) error {
	return s.atRest(func() error { return s.save(w, options) })
}

func (s *Base) save(w io.Writer, options []SaveOption) error {
	var settings saveSettings
	for _, option := range options {
		option(&settings)
	}
	image, err := s.imageToSave()
	if err != nil {
		return err
	}
	image.Game = s.game
	return save.Encode(w, image, settings.label)
}

func (s *Base) imageToSave() (image *save.Image, err error) {
	snapshot, state := new(Snapshot), &s.engine.State
	if closing := s.closing; closing != nil {
		snapshot, state, err = &closing.before, &closing.before.state, closing.err
	} else {
		err = s.describe(snapshot)
	}
	if err == nil {
		snapshot.kept, err = s.pack()
	}
	if err != nil {
		return nil, err
	}
	return snapshot.image(state, &s.outlines, false), nil
}

// SaveFile is Save to a file, whose folder it makes if need be. The file is replaced whole or not at all.
func (s *Base) SaveFile(path string, options ...SaveOption) error {
	return s.atRest(func() error {
		var data bytes.Buffer
		if err := s.save(&data, options); err != nil {
			return err
		}
		return wholefile.Write(path, data.Bytes())
	})
}

// RestoreOption is asked about a run that cannot carry on, because its script has become one of another kind, such as a
// tree that is now a machine. It is given the warning about that, and reports whether the script is to start again.
// Otherwise the run ends.
type RestoreOption func(lost flow.Diagnostic) bool

// Restart lets these scripts start again if they cannot carry on. It restarts nothing that can.
func Restart(scripts ...string) RestoreOption {
	return func(lost flow.Diagnostic) bool { return slices.Contains(scripts, lost.Script) }
}

// RestartAny is Restart for every script.
func RestartAny() RestoreOption { return func(flow.Diagnostic) bool { return true } }

// Restore replaces the state with that of a save, however the scripts and maps have been edited since. Progress that has
// nowhere to go is reported in warnings. Calls that wait are cancelled, and those of the save are resumed. The game
// stays paused or running as it is, whichever it was when it was saved.
//
// After an error nothing has changed. The save is read and checked at once; see BetweenTicks for when it takes effect.
func (s *Base) Restore(r io.Reader, options ...RestoreOption) error {
	if err := s.check(); err != nil {
		return err
	}
	image, err := save.Decode(r)
	if err != nil {
		return err
	}
	save.Rename(image, s.parts.Linked, &s.outlines)
	var kept []string
	for _, keeper := range s.keepers {
		kept = append(kept, keeper.name)
	}
	if err := image.CheckGame(s.game, kept, s.engine.Program); err != nil {
		return err
	}
	deliver, err := s.unpack(keptData{image.Kept, image.KeptVersions})
	if err != nil {
		return err
	}
	renamedFor := s.parts.Linked
	return s.atRest(func() error {
		if s.parts.Linked != renamedFor { // a reload was waiting too
			save.Rename(image, s.parts.Linked, &s.outlines)
		}
		image.Paused = s.engine.Paused
		s.migrateTo(image, s.parts.Linked, &s.engine.State, deliver, options)
		return nil
	})
}

// RestoreFile is Restore from a file.
func (s *Base) RestoreFile(path string, options ...RestoreOption) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return s.Restore(bytes.NewReader(data), options...)
}

// migrateTo replaces the state with that of an image, and the project with one whose names the image has. Entities have
// the ids that they have in live. Deliver hands the game its own data.
func (s *Base) migrateTo(image *save.Image, linked *compile.Linked, live *core.State, deliver func(), options []RestoreOption) {
	m := save.Migrate(image, linked.Program, live, &s.outlines)
	sameProject := linked == s.parts.Linked
	s.pauseRecording()
	s.host.Restore(&m.World, func() {
		s.engine.ReplaceWithBuilt(m.State)
		s.useProject(linked)
		s.resubscribe()
	})
	s.playTimeOffset = image.PlayTime - save.TimeOfTicks(image.Tick, s.TickRate())
	s.applyProperties(propertiesOf(image, m.IDs))
	deliver()
	s.host.FinishRestore(sameProject)
	mayRestart := func(lost flow.Diagnostic) bool {
		return slices.ContainsFunc(options, func(allows RestoreOption) bool { return allows(lost) })
	}
	m.Apply(s.engine, mayRestart, func() { s.resumeCalls(callsOf(image, m.IDs)) })
	s.resumeRecording()
	if m.Edited && s.lastLine != 0 {
		s.lastLine = math.MaxUint64 // no line has this id, so OnLine hears of the one that is up, whose words may be new
	}
	s.report(m.Warnings)
}
