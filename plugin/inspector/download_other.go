//go:build !js

package inspector

// download and askBeforeLeaving are needed only in a browser. Elsewhere the editor writes the files where they are.
func download(string, []byte) {}

func askBeforeLeaving(bool) {}
