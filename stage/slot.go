package stage

import (
	"bufio"
	"io"
	"os"
	"time"

	"github.com/stagecraft/stagecraft/internal/save"
)

// Slot is what a menu shows of a save.
type Slot struct {
	Label    string        // as given to Save with Label
	PlayTime time.Duration // see Base.PlayTime
	Game     string        // Options.Game
	Tick     int64
}

// ReadSlot reads the start of a save, and needs no stage. The errors are those of Restore.
func ReadSlot(r io.Reader) (Slot, error) {
	summary, err := save.DecodeSummary(r)
	return Slot{Label: summary.Label, PlayTime: summary.PlayTime, Game: summary.Game, Tick: summary.Tick}, err
}

// ReadSlotFile is ReadSlot from a file.
func ReadSlotFile(path string) (Slot, error) {
	file, err := os.Open(path)
	if err != nil {
		return Slot{}, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return ReadSlot(bufio.NewReader(file))
}

// PlayTime returns how long the game has been played, in all the sessions that led to this one. It counts the ticks, so
// it leaves out pauses and is not changed by the time scale.
func (s *Base) PlayTime() time.Duration {
	return s.playTimeOffset + save.TimeOfTicks(s.engine.Tick, s.TickRate())
}
