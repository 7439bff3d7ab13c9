package script

import (
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// importMaps adds to each level what its map holds.
func (p *Project) importMaps(fsys fs.FS) (problems flow.Diagnostics) {
	p.Objects = map[string][]flow.Object{}
	for i := range p.Levels {
		spec := &p.Levels[i]
		imported, found := level.Import(fsys, spec, p.Prefabs)
		spec.Entities = slices.Concat(spec.Entities, imported.Entities)
		p.Objects[spec.Name] = imported.Objects
		p.Files = append(p.Files, imported.Files...)
		problems = append(problems, found...)
	}
	return problems
}
