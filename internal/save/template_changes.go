package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// templateChange is what an edit has made of the declaration of some entities. It is worked out once for them all.
type templateChange struct {
	presets            map[*core.Variable]core.Preset
	newPresets         []core.Preset
	newTags, staleTags []int32
	newScripts         []*core.Script
}

type templatePair struct {
	was *Template
	is  *core.Template
}

func (m *migrator) changeOf(saved *Entity, entity *core.Entity) *templateChange {
	key := templatePair{&m.image.Templates[saved.Template-1], m.TemplateOf(entity)}
	if m.changes[key] == nil {
		m.changes[key] = compareTemplates(m.Program, key.was, key.is)
	}
	return m.changes[key]
}

func compareTemplates(p *core.Program, was *Template, is *core.Template) *templateChange {
	tagName := func(tag int32) string { return p.Tags.Names[tag] }
	r := &templateChange{
		presets:    presetsOf(is),
		newPresets: unlisted(is.Vars, was.Variables, func(preset core.Preset) string { return preset.Variable.Name }),
		newTags:    unlisted(is.Tags, was.Tags, tagName),
		newScripts: unlisted(is.Scripts, was.Scripts, scriptName),
	}
	for _, text := range unlisted(was.Tags, templateOf(p, is).Tags, func(text string) string { return text }) {
		if tag, known := p.Tags.Index(text); known {
			r.staleTags = append(r.staleTags, tag)
		}
	}
	return r
}

func scriptName(script *core.Script) string { return script.Name }

func presetsOf(t *core.Template) (presets map[*core.Variable]core.Preset) {
	if len(t.Vars) > 0 {
		presets = make(map[*core.Variable]core.Preset, len(t.Vars))
	}
	for _, preset := range slices.Backward(t.Vars) {
		presets[preset.Variable] = preset
	}
	return presets
}

// unlisted returns the items whose names a list lacks.
func unlisted[T any](items []T, listed []string, name func(T) string) []T {
	if slices.EqualFunc(items, listed, func(item T, text string) bool { return name(item) == text }) {
		return nil
	}
	sorted := slices.Sorted(slices.Values(listed))
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		_, found := slices.BinarySearch(sorted, name(item))
		return found
	})
}
