package inspector

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// job is work on a copy of the game, in a goroutine of its own. It reaches the inspector only through post.
type job struct {
	game   headless.Copy
	cancel context.CancelFunc
	ctx    context.Context
	rested time.Time

	// These belong to the inspector's goroutine.
	progress string
	stop     func()  // ends it early with what it has found; nil if it can only be cancelled
	share    float64 // of the work that is done, from 0 to 1

	mutex  sync.Mutex
	posted []func()
}

// searchMemory is what the search may take beside a game.
const searchMemory = 1 << 30

// gameCopy returns what plays the edited project apart from the game.
func (in *Inspector) gameCopy() headless.Copy {
	return headless.CopyOf(in.parts, in.editing.Store, in.editing.Store.Root())
}

// startJob runs some work, in place of any that is under way. Its error is shown.
func (in *Inspector) startJob(progress string, work func(*job) error) {
	in.cancelJob()
	j := &job{game: in.gameCopy(), progress: progress}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	j.game.Watch = func(headless.Moment) error { return j.interrupt() }
	in.tests.job, in.tests.status = j, line{}
	go func() {
		var err error
		defer func() {
			if panicked := recover(); panicked != nil { // a test must not end the game
				err = fmt.Errorf("the test has crashed: %v", panicked)
			}
			j.post(func() {
				in.cancelJob()
				if err != nil {
					in.tests.status = line{text: in.describeTestError(err), ink: ui.Red}
				}
			})
		}()
		err = work(j)
	}()
}

func (in *Inspector) describeTestError(err error) string {
	var problems flow.Diagnostics
	if errors.As(err, &problems) {
		for _, p := range problems {
			if p.Severity == flow.Error {
				return fmt.Sprintf("The scripts do not load. %s: %s", in.shortPos(p.Pos), p.Message)
			}
		}
	}
	return sentence(err.Error())
}

// cancelJob forgets the job. Its goroutine ends by its next tick.
func (in *Inspector) cancelJob() {
	if j := in.tests.job; j != nil {
		j.cancel()
		in.tests.job = nil
	}
}

// interrupt returns an error once the job has been cancelled. A browser has one thread, which it hands back now and then.
func (j *job) interrupt() error {
	if runtime.GOOS == "js" && time.Since(j.rested) > 8*time.Millisecond {
		time.Sleep(time.Millisecond)
		j.rested = time.Now()
	}
	return j.ctx.Err()
}

// post has the inspector call a function in its next frame, unless the job is cancelled first.
func (j *job) post(do func()) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.posted = append(j.posted, do)
}

// followJob takes in what the job has posted.
func (in *Inspector) followJob() {
	j := in.tests.job
	if j == nil {
		return
	}
	j.mutex.Lock()
	posted := j.posted
	j.posted = nil
	j.mutex.Unlock()
	for _, do := range posted {
		do()
	}
}

func (in *Inspector) runScenarios() {
	v := &in.tests
	v.results, v.resultsOf, v.failed, v.rowsOf = map[string]headless.Result{}, in.editing.Project, 0, nil
	in.startJob("Reading the scripts", func(j *job) error {
		project, problems := j.game.Read()
		total := len(project.Scenarios)
		showProgress := func() {
			done := len(v.results)
			j.progress, j.share = fmt.Sprintf("Playing scenario %d of %d", min(done+1, total), total), float64(done)/float64(max(total, 1))
		}
		j.post(showProgress)
		err := j.game.Scenarios(project, problems, func(result headless.Result) {
			j.post(func() {
				v.results[result.Name], v.rowsOf = result, nil
				if result.Err != nil {
					if v.failed++; v.failed == 1 {
						v.reveal(testKey{scenarioRow, result.Name})
					}
				}
				showProgress()
			})
		})
		j.post(func() {
			if v.status = (line{text: "Every scenario has passed.", ink: ui.Green}); v.failed > 0 {
				v.status = line{text: fmt.Sprintf("%d of %d failed.", v.failed, total), ink: ui.Red}
			}
		})
		return err
	})
}

func (in *Inspector) runSearch() {
	v, project, stop := &in.tests, in.editing.Project, make(chan struct{})
	in.startJob("Searching", func(j *job) error {
		began, shown := time.Now(), time.Time{}
		found, err := j.game.Explore(explore.Config{
			Memory: searchMemory, Workers: max(runtime.GOMAXPROCS(0)-1, 1), Interrupt: j.interrupt, Stop: stop,
			Progress: func(subject string, states int) {
				if time.Since(shown) > 100*time.Millisecond {
					shown = time.Now()
					progress := fmt.Sprintf("%s states so far, now for %q", humanize.Comma(int64(states)), subject)
					j.post(func() { j.progress, j.share = progress, float64(time.Since(began))/float64(explore.DefaultTimeout) })
				}
			},
		})
		if err != nil {
			return err
		}
		j.post(func() {
			v.found, v.foundIn, v.rowsOf = found, project, nil
			v.status = line{text: sentence(found.Summary()), ink: inkOfSearch(found)}
			if len(found.Findings) > 0 {
				v.reveal(testKey{findingRow, found.Findings[0].String()})
			}
		})
		return nil
	})
	v.job.stop = func() { close(stop) }
}

func inkOfSearch(found *flow.Exploration) ui.Ink {
	switch {
	case len(found.Findings) > 0:
		return ui.Red
	case !found.Complete:
		return ui.Amber
	}
	return ui.Green
}
