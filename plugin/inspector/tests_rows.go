package inspector

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

type testRowKind uint8

const (
	headingRow testRowKind = iota
	adviceRow
	scenarioRow
	goalRow
	findingRow
	remarkRow
)

// testKey tells a row from the others, also after the list has been made anew.
type testKey struct {
	kind testRowKind
	name string
}

// testRow is a scenario, a goal, or something that the search has to say.
type testRow struct {
	testKey
	label, verdict string
	ink            ui.Ink
	details        string
	// route is a script file with a scenario to watch, for what the search has found.
	route string
}

// sentence makes a message start with a capital and end with a full stop.
func sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}

func (in *Inspector) listTests() (rows []testRow) {
	return in.appendSearchRows(in.appendScenarioRows(nil))
}

func (in *Inspector) appendScenarioRows(rows []testRow) []testRow {
	v, scenarios := &in.tests, in.editing.draft.Project.Scenarios
	heading := testRow{label: "Scenarios"}
	if len(v.results) > 0 {
		heading.verdict = fmt.Sprintf("%d passed, %d failed", len(v.results)-v.failed, v.failed)
		if v.resultsOf != in.editing.Project {
			heading.verdict += ", before the last edit"
		}
	}
	rows = append(rows, heading)
	if len(scenarios) == 0 {
		rows = append(rows, testRow{testKey: testKey{kind: adviceRow}, label: "None yet. Play, and then keep what you played."})
	}
	for _, scenario := range scenarios {
		row := testRow{testKey: testKey{scenarioRow, scenario.Name}, label: scenario.Name, ink: ui.Faint}
		row.details = strings.Join(in.textOf(scenario).lines, "\n")
		switch result, played := v.results[scenario.Name]; {
		case played && result.Err != nil:
			row.verdict, row.ink, row.details = "failed", ui.Red, in.withoutFolder(result.String())
		case played:
			row.verdict, row.ink = "passed", ui.Green
		}
		rows = append(rows, row)
	}
	return rows
}

// withoutFolder shortens the positions in a report.
func (in *Inspector) withoutFolder(report string) string {
	root := in.editing.Store.Root()
	if files := in.editing.Project.Files; len(files) > 0 && files[len(files)-1].Name == root {
		root = root[:max(strings.LastIndexByte(root, '/'), 0)]
	}
	if root == "" || root == "." {
		return report
	}
	return strings.ReplaceAll(report, root+"/", "")
}

func (in *Inspector) appendSearchRows(rows []testRow) []testRow {
	v, goals := &in.tests, in.editing.draft.Project.Goals
	heading, found := testRow{label: "Goals"}, v.found
	if found == nil {
		found = &flow.Exploration{}
	} else if v.foundIn != in.editing.Project {
		heading.verdict = "searched before the last edit"
	}
	rows = append(rows, heading)
	if len(goals) == 0 {
		rows = append(rows, testRow{testKey: testKey{kind: adviceRow}, label: "None yet. Add one to find soft-locks."})
	}
	for _, goal := range goals {
		rows = append(rows, goalTestRow(goal, found))
	}
	if len(found.Findings) > 0 {
		rows = append(rows, testRow{label: "Findings", verdict: fmt.Sprint(len(found.Findings))})
	}
	for _, finding := range found.Findings {
		report := finding.String()
		title, _, _ := strings.Cut(report, "\n")
		details := slices.Concat([]string{sentence(title)}, numbered(finding.Route), []string{""}, finding.Details)
		rows = append(rows, testRow{
			testKey: testKey{findingRow, report}, label: title, ink: ui.Red, details: in.withoutFolder(strings.Join(details, "\n")), route: finding.Scenario,
		})
	}
	return in.appendRemarks(rows, found)
}

// appendRemarks lists what the search has left out, and what no route has reached.
func (in *Inspector) appendRemarks(rows []testRow, found *flow.Exploration) []testRow {
	add := func(heading string, remarks []string) {
		if len(remarks) > 0 {
			rows = append(rows, testRow{label: heading, verdict: fmt.Sprint(len(remarks))})
		}
		for _, remark := range remarks {
			remark = in.withoutFolder(remark)
			rows = append(rows, testRow{testKey: testKey{remarkRow, remark}, label: remark, ink: ui.Amber, details: remark})
		}
	}
	add("Left out of the search", found.LeftOut)
	if found.Coverage != nil {
		var spots []string
		for _, spot := range found.Coverage.Unreached {
			spots = append(spots, spot.String())
		}
		add("Not reached on any route", spots)
	}
	return rows
}

func goalTestRow(goal flow.Goal, found *flow.Exploration) testRow {
	row := testRow{testKey: testKey{goalRow, goal.Name}, label: goal.Name, ink: ui.Faint}
	switch {
	case goal.Never != "":
		row.details = "This must never hold: " + string(goal.Never)
	case goal.Missable:
		row.details = "This must be reachable from the start: " + string(goal.Reach)
	default:
		row.details = "This must stay reachable, whatever the player does: " + string(goal.Reach)
	}
	at := slices.IndexFunc(found.Goals, func(result flow.GoalResult) bool { return result.Name == goal.Name })
	if at < 0 {
		return row
	}
	result := found.Goals[at]
	switch finding := slices.IndexFunc(found.Findings, func(f flow.Finding) bool { return f.Goal == goal.Name }); {
	case result.Proved:
		row.verdict, row.ink = "proved", ui.Green
	case finding >= 0:
		row.verdict, row.ink = string(found.Findings[finding].Kind), ui.Red
	default:
		row.verdict, row.ink = "not proved", ui.Amber
	}
	if row.route = result.Scenario; len(result.Route) > 0 {
		row.details += "\n\nA shortest route to it:\n" + strings.Join(numbered(result.Route), "\n")
	}
	return row
}

func numbered(moves []string) (lines []string) {
	for i, move := range moves {
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, move))
	}
	return lines
}

// scenarioText is the lines of a file on which a scenario's steps stand.
type scenarioText struct {
	lines []string
	first int // the number of the first, from 1
}

func (in *Inspector) textOf(scenario flow.Scenario) scenarioText {
	return stepLines(scenario, in.editing.File(scenario.Source.Start().File).Text)
}

// stepLines cuts a scenario's steps out of its file's text. One that is written in Go has none.
func stepLines(scenario flow.Scenario, file string) (text scenarioText) {
	if len(scenario.Steps) == 0 {
		return text
	}
	lines := strings.Split(strings.ReplaceAll(file, "\r", ""), "\n")
	first, end := scenario.Steps[0].Common().Source.Start().Line, scenario.Steps[len(scenario.Steps)-1].Common().Source.Start().Line
	if first == 0 || end < first || end > len(lines) {
		return text
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	margin := indent(lines[first-1])
	for end < len(lines) && indent(lines[end]) > margin {
		end++
	}
	text.first = first
	for _, line := range lines[first-1 : end] {
		text.lines = append(text.lines, line[min(margin, indent(line)):])
	}
	return text
}
