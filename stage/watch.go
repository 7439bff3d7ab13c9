package stage

import (
	"fmt"
	"path/filepath"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/watch"
)

// Watch reloads the project from a file or a folder on disk whenever a script or a map of it changes, until stop is
// called. The project may have been loaded from an embedded copy; its specs from Go stay. A reload takes effect at
// the start of an Update. A broken edit is reported as diagnostics, and the old project goes on.
//
// After, if not nil, is then called with nil or with the error, for a game to show.
func (s *Base) Watch(path string, after func(error)) (stop func(), err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	stopped := false
	w, err := watch.Start(filepath.Clean(path), s.parts.Origin.Specs, func(project *script.Project, problems flow.Diagnostics) {
		s.Post(func() {
			if stopped {
				return
			}
			err := s.reload(project, problems)
			s.reportError(err)
			if after != nil {
				after(err)
			}
		})
	})
	if err != nil {
		return nil, fmt.Errorf("stagecraft: cannot watch %s: %w", path, err)
	}
	return func() { stopped = true; w.Stop() }, nil
}
