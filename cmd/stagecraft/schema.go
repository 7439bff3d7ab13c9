package main

import (
	"io"
	"os"

	"github.com/stagecraft/stagecraft/internal/script"
)

type schemaCommand struct {
	Path string `arg:"" optional:"" help:"The project whose declared actions the schema is to know. Without it, any action is allowed."`
}

func (c *schemaCommand) Run(out io.Writer) error {
	if c.Path == "" {
		return printIndented(out, script.SchemaOf(nil))
	}
	project, problems := readProject(c.Path)
	if problems.Err() != nil {
		if err := printDiagnostics(os.Stderr, problems); err != nil {
			return err
		}
		return errReported
	}
	return printIndented(out, script.SchemaOf(project))
}
