package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"path" help:"A script file, or a folder of them. Each is a project of its own."`
	JSON   bool     `help:"Print one JSON array of all findings."`
	Strict bool     `help:"Exit with status 1 on warnings too."`
}

func (c *checkCommand) Run(out io.Writer) error {
	var findings flow.Diagnostics
	for _, path := range c.Paths {
		project, problems := readProject(path)
		findings = append(findings, check.Project(project, problems, compile.Game{})...)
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
