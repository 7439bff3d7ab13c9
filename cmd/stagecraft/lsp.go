package main

import (
	"io"
	"os"

	"github.com/stagecraft/stagecraft/internal/lsp"
)

type lspCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"A script file, or a folder of them. Without one, the projects are found in the editor's folders."`
	Stdio bool     `hidden:"" help:"Changes nothing. Some editors always pass it."`
}

func (c *lspCommand) Run(out io.Writer) error { return lsp.Serve(os.Stdin, out, c.Paths) }
