package editor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/internal/edit"
)

// The sections that only tests read.
var (
	Scenarios = &Section{Key: "scenarios"}
	Goals     = &Section{Key: "goals"}
)

// AddScenario adds a scenario, whose steps are a list in YAML, to the file that has most scenarios.
func (s *Session) AddScenario(name, steps string) (edit.Result, error) {
	list, err := edit.Parse(steps)
	if err != nil {
		return edit.Result{}, err
	}
	return s.declare(Scenarios, name, list)
}

// AddGoal adds a goal that must stay reachable, and is named by its condition. It refuses one with a mistake.
func (s *Session) AddGoal(condition string) (edit.Result, error) {
	if condition = strings.TrimSpace(condition); condition == "" {
		return edit.Result{}, errors.New("type a condition")
	}
	return s.UnlessMistaken(s.declare(Goals, condition, edit.Expr(condition)))
}

// DeleteTest deletes a scenario or a goal.
func (s *Session) DeleteTest(section *Section, name string) (edit.Result, error) {
	for _, d := range s.Declarations(section) {
		if d.Name == name {
			return s.Prepare(d.File, func(document *edit.Document) error { return document.Delete(d.Path) })
		}
	}
	return edit.Result{}, fmt.Errorf("%q is written in Go, and the editor changes only script files", name)
}
