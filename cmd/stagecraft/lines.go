package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/linetag"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
)

type linesCommand struct {
	Export exportCommand `cmd:"" help:"Print every shown text, for translators or for actors."`
	Tag    tagCommand    `cmd:"" help:"Give each line that lacks one a stable id, in place."`
}

type exportCommand struct {
	Path   string `arg:"" help:"A script file, or a folder of them."`
	Format string `enum:"pot,csv" default:"pot" help:"A gettext template (pot), or a recording script by speaker (csv)."`
}

func (c *exportCommand) Run(out io.Writer) error {
	uses, err := textsOf(readProject(c.Path))
	if err != nil {
		return err
	}
	// Places count from the project, so that the export is the same wherever it is made.
	for i := range uses {
		uses[i].Pos.File = nameWithin(c.Path, uses[i].Pos.File)
	}
	if c.Format == "csv" {
		return locale.WriteRecordingScript(out, uses)
	}
	return locale.WriteTemplate(out, uses)
}

func nameWithin(root, file string) string {
	name, err := filepath.Rel(root, file)
	if err != nil || file == "" {
		return file
	}
	if name == "." {
		return filepath.Base(file)
	}
	return filepath.ToSlash(name)
}

// textsOf returns a project's texts. It prints any errors apart from the output, which usually goes into a file.
func textsOf(project *script.Project, problems flow.Diagnostics) ([]locale.Use, error) {
	linked, problems := compile.Load(project, problems, &compile.Game{Absent: true})
	if problems.Err() == nil {
		return linked.Texts(), nil
	}
	if err := printDiagnostics(os.Stderr, problems); err != nil {
		return nil, err
	}
	return nil, errReported
}

type tagCommand struct {
	Path string `arg:"" help:"A script file, or a folder of them."`
}

func (c *tagCommand) Run(out io.Writer) error {
	files, problems := script.ReadFiles(level.Disk{}, filepath.ToSlash(filepath.Clean(c.Path)))
	project, more := script.Assemble(level.Disk{}, files)
	before, err := textsOf(project, append(problems, more...))
	if err != nil {
		return err
	}
	changes, warnings := linetag.Tag(project, before)
	for _, change := range changes {
		at := slices.IndexFunc(files, func(f *script.File) bool { return f.Name == change.Name })
		files[at] = script.ReadFile(change.Name, change.Data)
	}
	after, err := textsOf(script.Assemble(level.Disk{}, files))
	if err != nil || !slices.EqualFunc(before, after, func(a, b locale.Use) bool { return a.Written == b.Written }) {
		return fmt.Errorf("ids would change what the scripts in %s say, so no file was written", c.Path)
	}
	if err := printDiagnostics(out, warnings); err != nil {
		return err
	}
	for _, change := range changes {
		target, err := filepath.EvalSymlinks(change.Name)
		if err != nil {
			return err
		}
		if err := atomic.WriteFile(target, bytes.NewReader(change.Data)); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s: tagged %d\n", change.Name, change.Tagged)
	}
	return nil
}
