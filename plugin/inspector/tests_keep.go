package inspector

import (
	"fmt"
	"path"
	"strings"

	"github.com/stagecraft/stagecraft/internal/playthrough"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// recordPlay starts or stops noting what is played, which the editor can keep as a scenario.
func (in *Inspector) recordPlay(on bool) {
	switch v := &in.tests; {
	case on && v.recorder == nil && in.options.Folder != "":
		v.recorder = playthrough.Start(in.stage)
	case !on && v.recorder != nil:
		v.recorder.Stop()
		v.recorder = nil
	}
}

// keepPlay asks for a name, and writes what has been played up to now as a scenario, once that has passed.
func (in *Inspector) keepPlay() {
	play, err := in.tests.recorder.Play()
	if err != nil {
		in.tests.status = line{text: sentence(err.Error()), ink: ui.Red}
		return
	}
	in.ui.OpenPrompt(ui.Prompt{
		Title: "Keep what you have played as a scenario", Placeholder: "what it shows, such as: the key opens the gate", Action: "Keep",
		Check: func(name string) error {
			_, err := in.editing.AddScenario(strings.TrimSpace(name), "[]")
			return err
		},
		Do: func(name string) {
			in.startJob("Playing it again without the game", func(j *job) error {
				scenario, err := play.Scenario(j.game)
				if err == nil {
					j.post(func() { in.offerScenario(strings.TrimSpace(name), scenario) })
				}
				return err
			})
		},
	})
}

// offerScenario writes a scenario, but asks first if it does not come out as the play did.
func (in *Inspector) offerScenario(name string, scenario playthrough.Scenario) {
	const mostShown = 4
	differences := scenario.Differences
	if len(differences) == 0 {
		in.addScenario(name, scenario)
		return
	}
	shown := strings.Join(differences[:min(len(differences), mostShown)], "; ")
	if more := len(differences) - mostShown; more > 0 {
		shown += fmt.Sprintf("; and %d more", more)
	}
	question := "Played again from the start, and without the game's own code, this no longer holds: " + shown + ". Keep the scenario without it?"
	in.ui.Confirm(question, "Keep", func() { in.addScenario(name, scenario) })
}

func (in *Inspector) addScenario(name string, scenario playthrough.Scenario) {
	result, err := in.editing.AddScenario(name, scenario.Steps)
	if !in.applyEdit("Keep a scenario", result, err) {
		return
	}
	v := &in.tests
	v.reveal(testKey{scenarioRow, name})
	v.status = line{text: fmt.Sprintf("Kept in %s. It passes.", path.Base(result.Edits[0].File.Name)), ink: ui.Green}
	for _, code := range scenario.Reported {
		v.status.text, v.status.ink = v.status.text+fmt.Sprintf(" It expects the problem %s, which came up.", code), ui.Amber
	}
}
