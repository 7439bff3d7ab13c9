package main

import (
	"fmt"
	"io"
	"os"

	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
)

type drawCommand struct {
	Path    string   `arg:"" help:"A script file, or a folder of them."`
	Scripts []string `arg:"" optional:"" name:"script" help:"The scripts to draw. The default is all."`
	Format  string   `short:"f" enum:"mermaid,dot" default:"mermaid" help:"The language of the diagram: mermaid, or dot for Graphviz."`
}

func (c *drawCommand) Run(out io.Writer) error {
	project, problems := readProject(c.Path)
	linked, problems := compile.Load(project, problems, &compile.Game{Absent: true})
	if problems.Err() != nil {
		// The output is meant for a file or a pipe, where errors would be lost.
		if err := printDiagnostics(os.Stderr, problems); err != nil {
			return err
		}
		return errReported
	}
	scripts := linked.Authored()
	if len(c.Scripts) > 0 {
		scripts = nil
	}
	for _, name := range c.Scripts {
		script, err := core.Lookup(&linked.Program.Scripts, "script", name)
		if err != nil {
			return fmt.Errorf("%s: %s", c.Path, core.AsDiagnostic(err).Message)
		}
		scripts = append(scripts, script)
	}
	if len(scripts) == 0 {
		return fmt.Errorf("%s has no tree, machine, graph or sequence to draw", c.Path)
	}
	drafter := diagram.NewDrafter(linked)
	diagrams := make([]*diagram.Diagram, len(scripts))
	for i, script := range scripts {
		diagrams[i] = drafter.Draw(script)
	}
	if c.Format == "dot" {
		return diagram.WriteDOT(out, diagrams)
	}
	return diagram.WriteMermaid(out, diagrams)
}
