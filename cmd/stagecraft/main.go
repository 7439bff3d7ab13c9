// Stagecraft checks, tests and inspects the scripts of a game, without the game.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
)

// commands has a field for each command, whose type has the method Run(out io.Writer) error.
type commands struct {
	Check   checkCommand   `cmd:"" help:"Find mistakes in scripts without running them."`
	Test    testCommand    `cmd:"" help:"Play the scenarios of scripts, without a window."`
	Explore exploreCommand `cmd:"" help:"Play every route through a game, and show those that strand the player."`
	Talk    talkCommand    `cmd:"" help:"Play a conversation in the terminal."`
	Lines   linesCommand   `cmd:"" help:"Export the lines of scripts for translation and recording, and give them ids."`
	Draw    drawCommand    `cmd:"" help:"Write scripts as a Mermaid or Graphviz diagram."`
	Replay  replayCommand  `cmd:"" help:"Run a recording again, and name the first tick that differs."`
	LSP     lspCommand     `cmd:"" name:"lsp" help:"Serve an editor: diagnostics, completion, navigation and renaming."`
	Schema  schemaCommand  `cmd:"" help:"Print a JSON Schema, with which editors complete and validate scripts."`
	Objects objectsCommand `cmd:"" help:"List the objects of a Tiled or LDtk map."`
}

// errReported makes a command exit with status 1 after it has printed why.
var errReported = errors.New("reported")

// exitStatus does the same with another status.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	ctx := kong.Parse(&commands{},
		kong.Name("stagecraft"),
		kong.Description("Check, test and inspect the scripts of a game, without the game."),
		kong.ShortUsageOnError(),
		kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	if err := ctx.Run(); err != nil {
		if status := exitStatus(0); errors.As(err, &status) {
			os.Exit(int(status))
		}
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "stagecraft:", err)
		}
		os.Exit(1)
	}
}

// readProject reads the project at a path as the user typed it, which is then how diagnostics name its files.
func readProject(path string) (*script.Project, flow.Diagnostics) {
	return script.Read(level.Disk{}, filepath.ToSlash(filepath.Clean(path)))
}
