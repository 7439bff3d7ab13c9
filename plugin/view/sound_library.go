package view

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// Names implements stageparts.Sounds.
func (p *soundPlayer) Names() (names []string) {
	if p.files == nil {
		return nil
	}
	// A folder that cannot be read offers no sounds.
	_ = fs.WalkDir(p.files, ".", func(file string, entry fs.DirEntry, err error) error {
		clip := strings.TrimSuffix(file, path.Ext(file))
		if err == nil && !entry.IsDir() && clip != file && slices.Contains(fileNames(clip), file) {
			names = append(names, clip)
		}
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// Open implements stageparts.Sounds. A name that has no file gets no warning, since it may be half typed.
func (p *soundPlayer) Open(clip string) stageparts.Sound {
	if p.files == nil || !p.has(clip) {
		return nil
	}
	if playing := p.open(clip); playing != nil {
		return playing.clip
	}
	return nil
}
