package inspector

import "os"

// Rewrite gives a file another text, and takes that in without waiting for the watcher.
func (in *Inspector) Rewrite(file, text string) {
	in.succeeded(os.WriteFile(file, []byte(text), 0o600))
	in.editing.Reread()
	in.reloadEdited()
}
