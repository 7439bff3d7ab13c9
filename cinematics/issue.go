package cinematics

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// The blocking issues. Each blocks its own trigger and no other. All but the last are errors at load too.
const (
	CodeMissingTriggerID    flow.Code = "missing-trigger-id"
	CodeMissingSequence     flow.Code = "missing-sequence"
	CodeMissingVolume       flow.Code = "missing-volume"
	CodeMissingInteractable flow.Code = "missing-interactable"
	CodeMissingEvent        flow.Code = "missing-event"
	CodeReplayUnsafe        flow.Code = "replay-unsafe"
)

// Issue is something that blocks a trigger.
type Issue struct {
	Candidate
	Code flow.Code
}

// Diagnostic returns the issue in words, with the trigger's position.
func (i Issue) Diagnostic() flow.Diagnostic {
	d := flow.Diagnostic{Severity: flow.Error, Code: i.Code, Pos: i.Source.Start()}
	switch i.Code {
	case CodeMissingTriggerID:
		d.Message = fmt.Sprintf("trigger number %d needs an id", i.Index+1)
	case CodeReplayUnsafe:
		d.Severity = flow.Warning
		d.Message = fmt.Sprintf("trigger %q is not replay safe, and is refused in replay playback", i.ID)
	default:
		d.Message = fmt.Sprintf("trigger %q does not name its %s", i.ID, strings.TrimPrefix(string(i.Code), "missing-"))
	}
	return d
}

// Subject returns the name of the volume, interactable or event that the trigger's kind listens to.
func (t *Trigger) Subject() string {
	subject, _ := t.subject()
	return subject
}

// subject also returns the issue that its absence is.
func (t *Trigger) subject() (string, flow.Code) {
	switch t.Kind {
	case AreaEnter:
		return t.Volume, CodeMissingVolume
	case Interact:
		return t.Interactable, CodeMissingInteractable
	default:
		return t.Event, CodeMissingEvent
	}
}

// validate appends the issues that the trigger has whatever the request.
func (c Candidate) validate(issues []Issue) []Issue {
	need := func(field string, code flow.Code) {
		if strings.TrimSpace(field) == "" {
			issues = append(issues, Issue{c, code})
		}
	}
	need(c.ID, CodeMissingTriggerID)
	need(c.Sequence, CodeMissingSequence)
	need(c.subject())
	return issues
}
