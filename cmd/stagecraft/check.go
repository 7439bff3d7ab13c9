package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/save"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"path" help:"A script file, or a folder of them. Each is a project of its own."`
	Since  string   `placeholder:"OLD_PROJECT" help:"Also tell what the edits since this earlier version would do to its saves."`
	JSON   bool     `help:"Print one JSON array of all findings."`
	Strict bool     `help:"Exit with status 1 on warnings too."`
}

func (c *checkCommand) Run(out io.Writer) error {
	var findings flow.Diagnostics
	for _, path := range c.Paths {
		project, problems := readProject(path)
		findings = append(findings, check.Project(project, problems, compile.Game{})...)
	}
	if c.Since != "" && findings.Err() == nil {
		changes, err := c.changesSince()
		if err != nil {
			return err
		}
		findings = append(findings, changes...)
	}
	show := printDiagnostics
	if c.JSON {
		show = printDiagnosticsAsJSON
	}
	if err := show(out, findings); err != nil {
		return err
	}
	if findings.Err() != nil || c.Strict && len(findings) > 0 {
		return errReported
	}
	return nil
}

// changesSince compares the project, which has no errors, with its earlier version.
func (c *checkCommand) changesSince() (flow.Diagnostics, error) {
	if len(c.Paths) != 1 {
		return nil, errors.New("--since compares two versions of one project, so give one path")
	}
	load := func(path string) (*compile.Linked, flow.Diagnostics) {
		project, problems := readProject(path)
		return compile.Load(project, problems, &compile.Game{Absent: true})
	}
	old, problems := load(c.Since)
	if problems.Err() != nil {
		return slices.DeleteFunc(problems, func(d flow.Diagnostic) bool { return d.Severity != flow.Error }), nil
	}
	edited, _ := load(c.Paths[0])
	return save.Compare(old, edited), nil
}

// printDiagnostics prints each diagnostic's line, and below it the place in the file that it points to.
func printDiagnostics(out io.Writer, findings flow.Diagnostics) error {
	w, files := bufio.NewWriter(out), excerpts{}
	for _, d := range findings {
		fmt.Fprintln(w, d)
		fmt.Fprint(w, files.at(d.Pos))
	}
	return w.Flush()
}

func printDiagnosticsAsJSON(out io.Writer, findings flow.Diagnostics) error {
	type finding struct {
		File     string    `json:"file"`
		Line     int       `json:"line"`
		Column   int       `json:"column"`
		Severity string    `json:"severity"`
		Code     flow.Code `json:"code"`
		Message  string    `json:"message"`
		Script   string    `json:"script,omitempty"`
	}
	list := make([]finding, len(findings))
	for i, d := range findings {
		list[i] = finding{d.Pos.File, d.Pos.Line, d.Pos.Column, d.Severity.String(), d.Code, d.Message, d.Script}
	}
	return printIndented(out, list)
}

func printIndented[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
