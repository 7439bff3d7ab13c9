package stage

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/save"
)

// What can be wrong with a save or a recording. Test for them with errors.Is.
var (
	ErrForeign = save.ErrForeign // it is another kind of file, or another game's
	ErrDamaged = save.ErrDamaged // it is cut short, or its bytes have changed
	ErrNewer   = save.ErrNewer   // a later version of this module wrote it
)

// Save writes the whole state: that of the scripts, the stage's entities, and what the game gave to Keep.
// See BetweenTicks for when it happens.
func (s *Base) Save(w io.Writer) error {
	return s.atRest(func() error { return s.save(w) })
}

func (s *Base) save(w io.Writer) error {
	var snapshot Snapshot
	if err := s.describe(&snapshot, true); err != nil {
		return err
	}
	image := snapshot.image(&s.engine.State, false)
	image.Game = s.game
	return save.Encode(w, image)
}

// SaveFile is Save to a file, whose folder it makes if need be. The file is replaced whole or not at all.
func (s *Base) SaveFile(path string) error {
	return s.atRest(func() error {
		var data bytes.Buffer
		if err := s.save(&data); err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		return atomic.WriteFile(path, &data)
	})
}

// RestoreOption tells what may be done with a script whose place an edit has taken away. It is given the error
// about that, and reports whether the script may start again.
type RestoreOption func(lost flow.Diagnostic) bool

// Restart lets these scripts start again if they cannot go on. One that no longer exists just ends.
func Restart(scripts ...string) RestoreOption {
	return func(lost flow.Diagnostic) bool { return slices.Contains(scripts, lost.Script) }
}

// RestartAny is Restart for every script.
func RestartAny() RestoreOption { return func(flow.Diagnostic) bool { return true } }

// Restore replaces the state with that of a save, which may be from before the scripts were edited. Calls that wait
// are cancelled, and those of the save are resumed. The game's own entities are matched by key or name, also if it
// attaches them before the next Update.
//
// After an error nothing has changed. If scripts cannot go on, the error is a flow.Diagnostics that names each place
// and Script. The save is read and checked at once; see BetweenTicks for when it takes effect.
func (s *Base) Restore(r io.Reader, options ...RestoreOption) error {
	if err := s.check(); err != nil {
		return err
	}
	image, err := save.Decode(r)
	if err != nil {
		return err
	}
	if image.Game != s.game && image.Game != "" {
		return fmt.Errorf("%w: it is a save of %q", ErrForeign, image.Game)
	}
	if err := image.Recognise(s.engine.Program); err != nil {
		return err
	}
	if s.busy() {
		if _, err := s.prepare(image, options); err != nil {
			return err
		}
	}
	return s.atRest(func() error { return s.restore(image, options) })
}

// RestoreFile is Restore from a file.
func (s *Base) RestoreFile(path string, options ...RestoreOption) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return s.Restore(bytes.NewReader(data), options...)
}

// restoration is an image that is known to fit.
type restoration struct {
	*save.Fitted
	deliver func() // the game's own data
}

func (s *Base) prepare(image *save.Image, options []RestoreOption) (r restoration, err error) {
	r.Fitted = save.Fit(image, s.engine.Program, &s.engine.State)
	refused := slices.DeleteFunc(slices.Clone(r.Lost), func(lost flow.Diagnostic) bool {
		return slices.ContainsFunc(options, func(allows RestoreOption) bool { return allows(lost) })
	})
	if len(refused) > 0 {
		return r, refused
	}
	r.deliver, err = s.unpack(image.Kept)
	return r, err
}

func (s *Base) restore(image *save.Image, options []RestoreOption) error {
	r, err := s.prepare(image, options)
	if err == nil {
		s.adopt(image, r, s.parts.Linked)
	}
	return err
}

// adopt swaps a fitted state in, with its program. Nothing can fail from here on.
func (s *Base) adopt(image *save.Image, r restoration, linked *compile.Linked) {
	s.pauseRecording()
	before := s.parts.Linked
	s.host.Restore(&r.World, func() {
		s.engine.ReplaceWithDraft(r.Draft)
		s.useProject(linked)
		s.resubscribe()
	})
	s.applyProperties(propertiesOf(image, r.IDs))
	r.deliver()
	s.host.FinishRestore(linked == before)
	r.Settle(s.engine)
	s.resumeCalls(callsOf(image, r.IDs))
	s.resumeRecording()
	for _, lost := range r.Lost {
		lost.Severity = flow.Warning
		if linked.Program.Scripts.Find(lost.Script) != nil {
			lost.Message += "; " + lost.Script + " starts again"
		}
		r.Notes = append(r.Notes, lost)
	}
	s.report(r.Notes)
}
