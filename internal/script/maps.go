package script

import (
	"io/fs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// importMaps adds to each level what its map holds.
func (p *Project) importMaps(fsys fs.FS) flow.Diagnostics {
	files, problems := level.Import(fsys, p.Levels, p.Prefabs, p.Entities)
	p.Files = append(p.Files, files...)
	return problems
}
