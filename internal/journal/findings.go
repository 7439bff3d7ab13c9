package journal

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxProblems is how many different diagnostics a journal keeps.
const maxProblems = 256

// findings are kept outside the ring buffer, so that they are not forgotten as it fills.
type findings struct {
	verdicts map[string]Entry // by trigger
	problems []Problem
}

// Problem is the latest of the diagnostics that have one code and position.
type Problem struct {
	flow.Diagnostic
	Count int
	Entry uint64
}

func (j *Journal) keepVerdict(entry *Entry) {
	if j.verdicts == nil {
		j.verdicts = map[string]Entry{}
	}
	j.verdicts[entry.Place.Name] = *entry
}

// Verdict returns the entry of a trigger's latest judgement, however long ago that was.
func (j *Journal) Verdict(trigger string) (entry Entry, ok bool) {
	entry, ok = j.verdicts[trigger]
	return entry, ok
}

// Problems returns the warnings and errors, the latest last.
func (j *Journal) Problems() []Problem { return j.problems }

func (j *Journal) diagnose(d flow.Diagnostic) {
	// Info diagnostics only repeat what the journal has entries for.
	if j.users == 0 || d.Severity == flow.Info {
		return
	}
	place := &core.Place{Script: &core.Script{Name: d.Script}, Pos: d.Pos}
	j.Note(core.Note{Kind: core.NoteReport, Thread: j.e.Current, Place: place, Detail: d.Severity.String() + " " + string(d.Code) + ": " + d.Message})

	problem := Problem{d, 1, j.last}
	at := slices.IndexFunc(j.problems, func(p Problem) bool {
		return p.Code == d.Code && p.Pos == d.Pos && p.Script == d.Script && (d.Pos.Line != 0 || p.Message == d.Message)
	})
	if at >= 0 {
		problem.Count += j.problems[at].Count
		j.problems = slices.Delete(j.problems, at, at+1)
	} else if len(j.problems) == maxProblems {
		j.problems = slices.Delete(j.problems, 0, 1)
	}
	j.problems = append(j.problems, problem)
}
