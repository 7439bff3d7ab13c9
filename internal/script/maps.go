package script

import (
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
)

// importMaps refuses the levels that name a map.
func (p *Project) importMaps(fs.FS) (problems flow.Diagnostics) {
	for _, l := range p.Levels {
		if l.File != "" {
			problems = append(problems, flow.Diagnostic{Severity: flow.Error, Code: flow.CodeUnsupported,
				Pos: l.Source.At("file").Start(), Message: "maps cannot be imported"})
		}
	}
	return problems
}
